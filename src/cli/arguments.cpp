#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/join.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/settings.hpp"
#include "text/encoding.hpp"

namespace pinakes::cli {
namespace {

using namespace library;
using Words = std::vector<std::string>;

template <class Enum>
CLI::IsMember one_of() {
  Words names;
  for (const auto value : every<Enum>()) names.push_back(name_of(value));
  return CLI::IsMember{names, CLI::ignore_case};
}

// Each takes one value, so that it does not swallow the paths or words after it.
template <class Target>
CLI::Option* repeatable(CLI::App& app, const char* name, Target& target, const char* help) {
  return app.add_option(name, target, help)->allow_extra_args(false);
}

Words lines_of(const std::string& file) {
  const auto bytes = read_file(file == "-" ? "/dev/stdin" : file);
  const auto text = bytes.empty() ? bytes : text::decoded(bytes);
  if (!text) throw Error{Fault::bad_input, "{} is not text", file};
  Words lines;
  std::istringstream stream{*text};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

class Parser {
 public:
  Parser() {
    app_.require_subcommand(0, 1)->fallthrough();
    app_.set_version_flag("--version", "pinakes " PINAKES_VERSION);
    app_.add_option("--library", folder_, "The library's folder [$PINAKES_LIBRARY, then $XDG_DATA_HOME/pinakes]")
        ->type_name("DIR");
    app_.add_flag("--json", command_.json, "Print one JSON object a line");
    declare_items();
    declare_search();
    declare_upkeep();
  }

  std::optional<Command> parse(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& fault) {
      throw Error{Fault::usage, "{}; `pinakes --help` lists what there is", fault.what()};
    }
    if (!chosen_) throw Error{Fault::usage, "name a command, such as add or search; `pinakes --help` lists them"};
    if (folder_ == "") throw Error{Fault::usage, "--library is empty"};
    if (!folder_) folder_ = setting("PINAKES_LIBRARY");
    command_.library = folder_ ? std::filesystem::path{*folder_} : data_home() / "pinakes";
    return command_;
  }

 private:
  // An inner command's callback runs before its parent's, so the first to be called is the one meant.
  template <class Operation>
  CLI::App& declare(CLI::App& parent, const std::function<void(Operation&)>& complete = {}) {
    const std::string name = Operation::about.name;
    return *parent.add_subcommand(name.substr(name.find(' ') + 1), Operation::about.summary)->callback([=, this] {
      if (std::exchange(chosen_, true)) return;
      if (complete) complete(input<Operation>());
      command_.operation = input<Operation>();
    });
  }

  template <class Operation>
  Operation& input() {
    return std::get<Operation>(inputs_);
  }

  void declare_items() {
    auto& add = declare<Add>(app_);
    add.add_option("PATH", input<Add>().paths, "Files and folders")->required();
    add.add_option("--collection", input<Add>().collection, "Put them in this collection");
    repeatable(add, "--exclude", input<Add>().exclude, "Leave out what this glob matches");
    add.add_option("--language", input<Add>().language, "The language spoken, such as zh or en, or auto");
    add.add_option("--priority", input<Add>().priority, "Higher goes first [0]");

    declare<List>(app_).add_option("--collection", input<List>().collection, "Only this collection");

    auto& show = declare<Show>(app_);
    show.add_option("ITEM", input<Show>().items, "Ids, files or folders");
    show.add_flag("--all", input<Show>().all, "Every item");

    declare<Remove>(app_).add_option("ITEM", input<Remove>().items, "Ids, files or folders")->required();
  }

  void declare_search() {
    auto& search = declare<Search>(app_, [this](Search& asked) {
      for (const auto& kind : kinds_) asked.kinds.push_back(named<Kind>(kind).value());
      asked.queries = batch_ ? lines_of(*batch_) : Words{boost::join(words_, " ")};
      const bool filtered =
          asked.since || asked.until || !asked.kinds.empty() || !asked.collections.empty() || !asked.tags.empty();
      if (!batch_ && words_.empty() && !asked.like && !filtered) throw Error{Fault::usage, "say what to search for"};
    });
    auto& asked = input<Search>();
    auto* query = search.add_option("QUERY", words_, "Words, in Chinese or English");
    search.add_option("--batch", batch_, "A file with one query a line, or - for standard input")->excludes(query);
    search.add_option("--limit", asked.limit, "At most this many hits [10]");
    repeatable(search, "--kind", kinds_, "Only this kind")->delimiter(',')->transform(one_of<Kind>());
    repeatable(search, "--collection", asked.collections, "Only this collection");
    repeatable(search, "--tag", asked.tags, "Only items with this tag");
    search.add_option("--since", asked.since, "From this year, month or day");
    search.add_option("--until", asked.until, "To the end of this year, month or day");
    search.add_option("--like", asked.like, "Find what looks like this picture");
  }

  void declare_upkeep() {
    auto& jobs = declare<ListJobs>(app_);
    jobs.add_flag("--dead", input<ListJobs>().dead, "Only the dead list");
    declare<RetryJobs>(jobs);

    auto& use = declare<UseModel>(declare<ListModels>(app_),
                                  [this](UseModel& asked) { asked.role = named<models::Role>(choice_).value(); });
    use.add_option("ROLE", choice_)->required()->transform(one_of<models::Role>());
    use.add_option("MODEL", input<UseModel>().model, "A name on the hub, or a folder")->required();

    auto& script = declare<UseScript>(declare<ShowSettings>(app_),
                                      [this](UseScript& asked) { asked.script = *named<pipeline::Script>(choice_); });
    script.add_option("SCRIPT", choice_)->required()->transform(one_of<pipeline::Script>());
  }

  CLI::App app_{"Catalogues video, sound, pictures and documents, and finds any moment in them.", "pinakes"};
  boost::mp11::mp_rename<Operations, std::tuple> inputs_;
  Command command_;
  bool chosen_ = false;
  std::optional<std::string> folder_;
  std::optional<std::string> batch_;
  std::string choice_;
  Words words_;
  Words kinds_;
};

}  // namespace

std::optional<Command> parse(int count, char** words) { return Parser{}.parse(count, words); }

}  // namespace pinakes::cli
