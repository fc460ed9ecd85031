#pragma once

// Every operation, declared once: its members are its input, `Output` is each thing that it gives, and `about` has the
// right that it needs. The command line, and any other way in, is made from these.

#include <boost/mp11/list.hpp>

#include "core/access.hpp"
#include "library/replies.hpp"

namespace pinakes::library {

struct About {
  const char* name;
  Right right;
  const char* summary;
};

struct Add {
  // It names paths on the library's own machine.
  static constexpr About about{"add", Right::administer, "Catalogue files and folders"};
  using Output = Record;

  std::vector<std::string> paths;
  std::optional<std::string> collection;
  std::vector<std::string> exclude;
  std::optional<std::string> language;
  int priority = 0;
};
BOOST_DESCRIBE_STRUCT(Add, (), (paths, collection, exclude, language, priority))

struct List {
  static constexpr About about{"list", Right::read, "List the library's items"};
  using Output = Record;

  std::optional<std::string> collection;
};
BOOST_DESCRIBE_STRUCT(List, (), (collection))

struct Show {
  static constexpr About about{"show", Right::read, "Show records with their findings"};
  using Output = Record;

  std::vector<std::string> items;  ///< Ids, or the paths of files or folders.
  bool all = false;
};
BOOST_DESCRIBE_STRUCT(Show, (), (items, all))

struct Remove {
  static constexpr About about{"remove", Right::write, "Take items out of the library, leaving their files"};
  using Output = Record;

  std::vector<std::string> items;
};
BOOST_DESCRIBE_STRUCT(Remove, (), (items))

struct Search {
  static constexpr About about{"search", Right::read, "Find moments, pages and pictures"};
  using Output = Found;

  std::vector<std::string> queries;
  int limit = 10;
  std::vector<Kind> kinds;
  std::vector<std::string> collections;
  std::vector<std::string> tags;
  std::optional<std::string> since;  ///< A year, a month or a day.
  std::optional<std::string> until;
  std::optional<std::string> like;  ///< A picture's path, which only an administrator may name.
};
BOOST_DESCRIBE_STRUCT(Search, (), (queries, limit, kinds, collections, tags, since, until, like))

struct ListJobs {
  static constexpr About about{"jobs", Right::administer, "List the jobs that are running, waiting or dead"};
  using Output = JobReport;

  bool dead = false;
};
BOOST_DESCRIBE_STRUCT(ListJobs, (), (dead))

struct RetryJobs {
  static constexpr About about{"jobs retry", Right::administer, "Run dead jobs again, and fill in what records lack"};
  using Output = Record;
};
BOOST_DESCRIBE_STRUCT(RetryJobs, (), ())

struct ListModels {
  static constexpr About about{"models", Right::read, "Show the model in each role"};
  using Output = ModelReport;
};
BOOST_DESCRIBE_STRUCT(ListModels, (), ())

struct UseModel {
  static constexpr About about{"models use", Right::administer, "Change a role's model, and redo what depends on it"};
  using Output = ModelReport;

  models::Role role{};
  std::string model;  ///< A hub name or a folder.
};
BOOST_DESCRIBE_STRUCT(UseModel, (), (role, model))

struct ShowSettings {
  static constexpr About about{"settings", Right::read, "Show the library's settings"};
  using Output = SettingsReport;
};
BOOST_DESCRIBE_STRUCT(ShowSettings, (), ())

struct UseScript {
  static constexpr About about{"settings script", Right::administer, "Choose the script that Mandarin is written in"};
  using Output = SettingsReport;

  pipeline::Script script{};
};
BOOST_DESCRIBE_STRUCT(UseScript, (), (script))

using Operations = boost::mp11::mp_list<Add, List, Show, Remove, Search, ListJobs, RetryJobs, ListModels, UseModel,
                                        ShowSettings, UseScript>;

}  // namespace pinakes::library
