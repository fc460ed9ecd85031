// Where things are usually seen, and what is usually done with them. The rows are as in kinds.inc.
R"(
kitchen cooking | 厨房 做饭 | oven, stove, microwave, refrigerator, toaster, dishwasher, frying pan, wok, Dutch oven, Crock Pot, spatula, plate rack, mixing bowl, espresso maker, rotisserie, apron
bathroom restroom | 浴室 卫生间 | toilet, toilet seat, toilet tissue, washbasin, bathtub, tub, shower curtain, medicine chest, soap dispenser, bath towel, plunger, toothbrush
bedroom | 卧室 | bed, four-poster, quilt, wardrobe, pillow
living room | 客厅 房间 | couch, studio couch, entertainment center, home theater, television, table lamp, window shade
office work | 办公室 工作 | desk, desktop computer, laptop, *keyboard, printer, photocopier
food meal eating | 食物 吃 | plate, pizza, sandwich, hot dog, hotdog, cheeseburger, cake, donut, burrito, carbonara, hot pot, meat loaf, potpie, mashed potato, ice cream, ice lolly, restaurant
drink drinking | 喝 饮料 | wine glass, beer glass, beer bottle, wine bottle, pop bottle, red wine, goblet, espresso
street road city | 街道 马路 城市 | car, bus, truck, cab, traffic light, street sign, stop sign, parking meter, fire hydrant, streetcar, trolleybus, manhole cover, jinrikisha, moped, motor scooter, police van
riding rider | 骑 | bicycle, mountain bike, motorcycle, moped, motor scooter, horse, unicycle, tricycle, Arabian camel, crash helmet
race racing track | 比赛 赛车 赛道 | racer, go-kart, sports car, crash helmet
snow winter | 雪 雪地 冬天 | ski, skis, snowboard, snowmobile, snowplow, dogsled, bobsled, ski mask, alp, shovel
water | 水 | boat, *boat, canoe, paddle, catamaran, gondola, yawl, lakeside, seashore, sandbar, breakwater, dock, dam, fountain, surfboard, snorkel, scuba diver, bathing cap, swimming trunks
sea ocean wave | 大海 海浪 | seashore, sandbar, promontory, breakwater, surfboard, coral reef, *whale, liner, container ship, catamaran, schooner, wreck
swimming pool | 游泳 泳池 | bathing cap, swimming trunks, snorkel, maillot, bikini
climbing climber | 攀岩 爬 | cliff, cliff dwelling
hiking hill | 登山 徒步 | alp, valley, backpack, mountain tent
field grass | 草地 田野 | hay, rapeseed, worm fence, barn, tractor, harvester, lawn mower, cow, sheep, soccer ball, croquet ball, golf ball, golfcart, frisbee, maze
park playground | 公园 游乐场 | swing, park bench, carousel, maypole, horizontal bar
sport game player playing | 运动 比赛 球员 | soccer ball, rugby ball, football helmet, basketball, volleyball, baseball, ballplayer, baseball bat, baseball glove, tennis racket, racket, puck, scoreboard, sports ball
gym exercise | 健身 体操 | barbell, dumbbell, balance beam, parallel bars, horizontal bar, punching bag
music band concert singing | 音乐 乐队 演奏 唱歌 | stage, microphone, *guitar, banjo, drum, violin, cello, sax, cornet, trombone, flute, accordion, harmonica, grand piano
baby toddler | 婴儿 宝宝 | bassinet, cradle, crib, diaper, bib, nipple
sitting | 坐 | bench, park bench, couch, chair, folding chair, rocking chair
building | 建筑 | church, palace, castle, monastery, mosque, dome, bell cote, triumphal arch, library, cinema, prison, planetarium
fire flame | 火 火焰 | torch, candle, fire screen, matchstick, lighter
airport sky flying | 机场 天空 飞 | airplane, airliner, warplane, airship, parachute, balloon, kite
station railway | 车站 铁路 | train, bullet train, *locomotive, passenger car, turnstile
)"
