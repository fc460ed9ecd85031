// What people call the things that the models name. Each row is: English words | Chinese words | the labels meant.
// A label stands for its first name, and *name for every label that ends so.
R"(
people man woman child boy girl guy lady kid someone | 人 男人 女人 孩子 小孩 男孩 女孩 男子 女子 | person
bicycle bike cyclist cycling | 自行车 单车 骑车 | bicycle, mountain bike, bicycle-built-for-two, tricycle, unicycle
car | 汽车 轿车 | car, beach wagon, cab, convertible, jeep, limousine, minivan, Model T, racer, sports car, go-kart
taxi | 出租车 | cab
motorcycle motorbike bike | 摩托车 | motorcycle, moped, motor scooter
airplane plane aircraft jet | 飞机 | airplane, airliner, warplane, wing
bus | 公交车 巴士 | bus, minibus, school bus, trolleybus
train | 火车 列车 | train, bullet train, *locomotive, freight car, passenger car, streetcar
truck lorry van | 卡车 货车 | truck, *truck, moving van, police van, pickup, fire engine
boat ship | 船 小船 轮船 | boat, *boat, canoe, catamaran, container ship, gondola, liner, pirate, schooner, trimaran, yawl
sailboat sailing yacht | 帆船 | catamaran, schooner, trimaran, yawl
kayak rowing paddling | 划船 皮划艇 | canoe, paddle
traffic light | 红绿灯 | traffic light
hydrant | 消防栓 | fire hydrant
sign | 路牌 标志 | stop sign, street sign
parking meter | 停车计时器 | parking meter
bench | 长椅 | bench, park bench
bird | 鸟 | bird, cock, hen, ostrich, *finch, brambling, junco, indigo bunting, robin, bulbul, jay, magpie, chickadee, water ouzel, bald eagle, vulture, great grey owl, *grouse, ptarmigan, peacock, quail, partridge, African grey, macaw, *cockatoo, lorikeet, coucal, bee eater, hornbill, hummingbird, jacamar, toucan, drake, *merganser, goose, *swan, *stork, spoonbill, flamingo, *heron, *egret, bittern, limpkin, *gallinule, *coot, bustard, *turnstone, *sandpiper, redshank, dowitcher, oystercatcher, pelican, *penguin, albatross
duck | 鸭子 | drake, *merganser
chicken | 鸡 | cock, hen
parrot | 鹦鹉 | African grey, macaw, *cockatoo, lorikeet
cat kitten | 猫 | cat, tabby, tiger cat, Persian cat, Siamese cat, Egyptian cat
dog puppy | 狗 小狗 犬 | dog, *terrier, *hound, *spaniel, *retriever, *setter, *schnauzer, *poodle, *sheepdog, *collie, *mastiff, *pinscher, *springer, *pointer, Chihuahua, Maltese dog, Pekinese, Shih-Tzu, papillon, Rhodesian ridgeback, basset, beagle, bluetick, redbone, borzoi, whippet, Saluki, Weimaraner, Airedale, cairn, Dandie Dinmont, Boston bull, Lhasa, vizsla, clumber, kuvasz, schipperke, groenendael, malinois, briard, kelpie, komondor, Bouvier des Flandres, Rottweiler, German shepherd, Doberman, Greater Swiss Mountain dog, Bernese mountain dog, Appenzeller, EntleBucher, boxer, French bulldog, Great Dane, Saint Bernard, Eskimo dog, malamute, Siberian husky, dalmatian, basenji, pug, Leonberg, Newfoundland, Great Pyrenees, Samoyed, Pomeranian, chow, keeshond, Brabancon griffon, Pembroke, Cardigan, Mexican hairless, dingo
horse pony | 马 | horse, sorrel, horse cart
sheep lamb goat | 羊 | sheep, ram, bighorn, ibex
cow cattle bull | 牛 | cow, ox, water buffalo, bison, oxcart
pig | 猪 | hog, wild boar, warthog
elephant | 大象 | *elephant, tusker
bear | 熊 | bear, brown bear, American black bear, ice bear, sloth bear
panda | 熊猫 | *panda
zebra | 斑马 | zebra
giraffe | 长颈鹿 | giraffe
lion | 狮子 | lion
tiger | 老虎 | tiger
wolf | 狼 | *wolf, coyote
fox | 狐狸 | *fox
rabbit bunny | 兔子 | wood rabbit, hare, Angora
squirrel | 松鼠 | fox squirrel
monkey ape | 猴子 猩猩 | *monkey, orangutan, gorilla, chimpanzee, gibbon, siamang, guenon, patas, baboon, macaque, langur, colobus, marmoset, capuchin, titi
fish | 鱼 | tench, goldfish, *shark, hammerhead, barracouta, eel, coho, rock beauty, anemone fish, sturgeon, gar, lionfish, puffer
snake | 蛇 | *snake, boa constrictor, *python, *cobra, *mamba, *viper, diamondback, sidewinder
lizard | 蜥蜴 | *lizard, *gecko, *iguana, *chameleon, whiptail, agama, Gila monster, Komodo dragon
turtle | 乌龟 | *turtle, loggerhead, terrapin
frog | 青蛙 | *frog
insect bug | 昆虫 | *beetle, ladybug, weevil, fly, bee, ant, grasshopper, cricket, cockroach, mantis, cicada, dragonfly, damselfly
butterfly | 蝴蝶 | *butterfly, admiral, ringlet, monarch, lycaenid
flower | 花 | daisy, rapeseed, yellow lady's slipper
plant | 植物 盆栽 | potted plant, pot
backpack bag | 背包 | backpack
handbag purse bag | 手提包 | handbag, purse, mailbag
suitcase luggage | 行李箱 | suitcase
umbrella | 雨伞 | umbrella
tie | 领带 | tie, bow tie, bolo tie, Windsor tie
hat cap | 帽子 | hat, cowboy hat, sombrero, bonnet, bearskin, mortarboard
helmet | 头盔 | *helmet
glasses sunglasses | 眼镜 墨镜 | sunglass, sunglasses
dress skirt | 裙子 | gown, hoopskirt, overskirt, miniskirt, sarong
coat jacket | 外套 大衣 | fur coat, trench coat, cloak, poncho
sweater shirt | 毛衣 上衣 | cardigan, sweatshirt, jersey
swimsuit | 泳衣 泳装 | bikini, maillot, swimming trunks
suit | 西装 | suit
uniform soldier | 制服 军人 | military uniform
mask | 面具 | *mask
shoe | 鞋 | running shoe, Loafer, sandal, clog, cowboy boot
frisbee disc | 飞盘 | frisbee
ski skier skiing | 滑雪 | skis, ski
snowboard snowboarder | 滑雪板 单板 | snowboard
sled sledding | 雪橇 | bobsled, dogsled
ball | 球 | *ball
kite | 风筝 | kite
baseball | 棒球 | baseball, baseball bat, baseball glove, ballplayer
football soccer | 足球 | soccer ball
football rugby | 橄榄球 | football helmet, rugby ball
basketball | 篮球 | basketball
volleyball | 排球 | volleyball
tennis | 网球 | tennis racket, tennis ball, racket
hockey | 冰球 曲棍球 | puck
skateboard skateboarder skater | 滑板 | skateboard
surfboard surfer surfing | 冲浪 | surfboard
diver diving underwater | 潜水 水下 | scuba diver, snorkel
swing | 秋千 | swing
tent camping | 帐篷 露营 | mountain tent, yurt, sleeping bag
parachute | 降落伞 | parachute
balloon | 气球 | balloon
bubble | 泡泡 | bubble
bottle | 瓶子 | *bottle
glass | 酒杯 | wine glass, beer glass, goblet
cup mug | 杯子 | cup, coffee mug
coffee | 咖啡 | espresso, espresso maker, coffeepot
fork | 叉子 | fork
knife | 刀 | knife, cleaver
spoon | 勺子 | *spoon, ladle
bowl | 碗 | *bowl
plate dish | 盘子 | plate, tray
banana fruit | 香蕉 水果 | banana
apple fruit | 苹果 水果 | apple, Granny Smith
orange fruit | 橙子 水果 | orange
fruit | 水果 | strawberry, lemon, fig, pineapple, jackfruit, custard apple, pomegranate
broccoli vegetable | 西兰花 蔬菜 | broccoli
carrot vegetable | 胡萝卜 蔬菜 | carrot
vegetable | 蔬菜 | head cabbage, cauliflower, zucchini, *squash, cucumber, artichoke, bell pepper
sandwich burger | 三明治 汉堡 | sandwich, cheeseburger
hot dog | 热狗 | hot dog, hotdog
pizza | 披萨 | pizza
donut doughnut | 甜甜圈 | donut
cake | 蛋糕 | cake, trifle
bread | 面包 | French loaf, bagel, pretzel
ice cream | 冰淇淋 | ice cream, ice lolly
chair seat | 椅子 | chair, folding chair, rocking chair
couch sofa | 沙发 | couch, studio couch
bed | 床 | bed, four-poster, quilt, crib
table | 桌子 | dining table, desk
toilet | 马桶 | toilet, toilet seat
tv television screen | 电视 屏幕 | tv, television, monitor, screen
computer laptop | 电脑 笔记本 | laptop, notebook, desktop computer
mouse | 鼠标 | mouse
remote control | 遥控器 | remote, remote control
keyboard | 键盘 | *keyboard
phone cellphone smartphone | 手机 电话 | cell phone, *telephone, pay-phone
camera | 相机 | *camera, tripod
microwave | 微波炉 | microwave
oven stove | 烤箱 炉子 | oven, stove
toaster | 烤面包机 | toaster
sink | 水槽 洗手池 | sink, washbasin
refrigerator fridge | 冰箱 | refrigerator
book | 书 | book, bookcase, book jacket, comic book
clock | 时钟 | *clock
vase | 花瓶 | vase
scissors | 剪刀 | scissors
teddy toy | 泰迪熊 玩具 | teddy bear, teddy
hair dryer | 吹风机 | hair drier, hand blower
toothbrush | 牙刷 | toothbrush
guitar | 吉他 | *guitar, banjo
piano | 钢琴 | grand piano, upright
violin | 小提琴 | violin, cello
drum | 鼓 | drum, steel drum, drumstick
microphone | 麦克风 话筒 | microphone
gun | 枪 | *rifle, revolver
rocket | 火箭 | missile, projectile, space shuttle
flag | 旗 | flagpole
fence | 栅栏 围栏 | *fence
stairs railing | 楼梯 栏杆 | bannister
wall | 墙 | stone wall
bridge | 桥 | *bridge, viaduct
fountain | 喷泉 | fountain
church | 教堂 | church, monastery, altar
castle palace | 城堡 宫殿 | castle, palace
shop store market | 商店 市场 | *shop, grocery store, bakery, confectionery
restaurant | 餐厅 | restaurant
stage | 舞台 | stage, theater curtain
mountain | 山 山峰 | alp, volcano
cliff rock | 悬崖 岩石 | cliff, promontory, cliff dwelling, megalith
valley | 山谷 | valley
beach shore sand | 海滩 沙滩 海边 | seashore, sandbar
lake river | 湖 河 | lakeside
dock pier harbour | 码头 港口 | dock, pier, breakwater
wedding bride | 婚礼 新娘 | groom
)"
