// Everyday English words of four to seven letters. A site may lack them, and they are no typos all the same.
// A longer word is seldom one slip away from another.
import { stem } from "./search-stem.js";

const WORDS = `
able abort above abroad absent absorb abuse accept access accuse ache acid across action active actor actual acute
adapt adjust admire admit adopt adult advice advise affair affect afford afraid after again agent agree ahead alarm
alert alien alike alive allow ally almost alone along aloud also alter always amaze amend among amount ample amuse
angel anger angle angry animal ankle annoy annual answer anyone anyway apart appeal appear apple apply area argue
arise army around arrive arrow aside asleep aspect assert assess asset assign assist assume assure attach attack
attend aunt avert avoid await awake award aware away awful awkward baby back badge badly bail bait bake bald ball
band bang bank bare barely bargain bark barn base basic basin basis basket batch bath battle beach beam bean bear
beard beast beat beauty became become beef beer before began begin begun behave behind belief bell belly belong
below belt bench bend bent beside best better beyond bigger biggest bike bill bind bird birth bite bitter black
blade blame bland blank blast blaze bleak bleed blend bless blew blind blink bloat block blood bloom blow blown blue
bluff blunt blur board boast boat body bogus boil bold bolt bomb bond bone bonus book boom boost boot border bore
born borrow boss both bother bottle bottom bought bounce bound bowl brain brake branch brand brave bread break
breath breed brick bride bridge brief bright bring brink brisk broad broke broken brought brown brush bubble bucket
budget buggy build built bulb bulk bull bullet bump bunch bundle burden burn burnt burst bury bush busy butter
button buyer buzz cabin cable cafe cage cake call calm came camp campus cancel candle cape card care career carry
cart carve case cash cast castle casual catch cater caught cause cave cease cell cent centre chain chair chalk
chance change chaos charge charm chart chase chat cheap cheaper cheat check cheek cheer cheese chef chest chew chief
child chill chin chip choice choke choose chop chore chose chosen chunk churn circle cite city civil claim clamp
clap clash class claw clay clean clear clerk clever click cliff climb cling clip clock clog close closer cloth cloud
club clue clump clumsy coach coal coarse coast coat coffee coil coin cold colour comb come comic common cook cool
cope copy cord corn corner cost cough count county couple course court cousin cover crack craft cram crank crash
crawl crazy cream create credit creep crew crime crisis crisp crop cross crowd crown crude cruel crunch crush cure
curl curse curve custom cute daily damage damp dance danger dare dark dash date dawn dead deaf deal dealt dear death
debate debt decay decent decide deck deed deem deep deeper deer defeat defect defend defer defy delay demand dense
dent deny depart depend depth desert desire desk detail detect devil devise devote dial diary dice died diet differ
dine dinner dire dirt dirty dish dislike ditch dive divide dock doctor dodge doing doll done doom door dose doubt
down dozen draft drag drain drama drank draw drawn dread dream dress drew drift drill drink drip drive driven drop
drove drown drum drunk dual duck dull dumb dump during dust duty dwell dying each eager earlier early earn earth
ease easier easily east easy eaten edge effect effort eight either elder elect else emerge empty enable endure enemy
engage enjoy enough ensure enter entire entry envy equal equip erase escape essay even event ever every evil evolve
exact exam exceed excess excite excuse exist exit expand expect expert expire expose extend extent extra face fact
fade fail faint fair faith fake fall fallen false fame family famous fancy fare farm fast faster fatal fate father
fault faulty favour fear feast feat feed feel feet fell fellow felt fence fetch fever fewer field fierce fifth fifty
fight figure fill film final find fine finger finish fire firm first fish fist five flag flaky flame flash flat flaw
flee fleet flesh flew flight fling flip float flock flood floor flour flow flower flown fluid flush foam focus fold
folk follow fond food fool foot forbid force forest forget forgot fork form formal former forth forty forum foul
found four frame frank fraud free freeze fresh friend fright frog front frost froze frozen fruit fuel full fully
fund funny fuse fuss future fuzzy gain game gang garage garden gate gather gauge gave gaze gear gentle ghost giant
gift girl give given glad glance glass glitch globe glory glove glow glue goal goat goes going gold golf gone good
grab grace grade grain grand grant grape grasp grass grave gray great greed greedy green greet grew grey grief grind
grip gross ground group grow grown growth guard guess guest guide guilt habit hack hair half hall halt halve hammer
hand handle handy hang happen happy hard harder hardly harm harsh haste hate haul have hazard head heal health heap
hear heard heart heat heavy heel height held hell hello help hence herd here hero hidden hide high higher hike hill
hinder hint hire hobby hold hole hollow holy home honest honey hook hope horn horse host hotel hour house hover huge
human humble hung hunger hungry hunt hurdle hurry hurt idea ideal idle ignore image impact imply impose inch income
indeed infer inform inner insane inside insist intact intend invent invest invite iron island issue itch item itself
jacket jail jazz jerk join joint joke judge juggle juice jump jungle junior junk jury just keen keep kept kick kill
kind king kiss kite knee knew knife knit knob knock knot know known label labour lack ladder lady laggy laid lake
lamb lame lamp land lane large larger last late lately later latest latter laugh lawn layer lazy lead leader leaf
leak leaky lean leap learn learnt lease least leave left legal lend length lens lent less lesson lest letter level
lever liable lick life lift light like likely limb lime limit limp line linger link lion liquid list listen little
live load loaf loan local lock lodge lone lonely long longer look loom loop loose lord lose loser loss lost lots
loud lousy love lovely lower lowest loyal luck lucky lump lunch lung lure lurk lying made magic mail main mainly
major make maker male mall manage manner many march margin mark market marry mask mass match mate math matter mature
maybe maze meal mean meant meat medal medium meet melt member mend mental menu mercy mere merely merit merry mess
messy metal meter metre middle might mild mile milk mill mimic mind mine minor mint minus minute mirror miss mist
mixed moan mock model modern modest moment money month mood moon moral more most mostly mother motion motor mount
mouse mouth move movie much muddle muddy music must mute myself myth nail naive naked name narrow nasty nation
native nature near nearby nearer nearly neat neck need needle nerve nest never newbie newer newest newly news next
nice nicely nicer night nine noble nobody noise noisy none noon normal north nose note notice notion novel novice
nudge nurse obey object obtain occupy occur ocean oddly offend offer office often okay older oldest omit once only
onto open oppose oral orange orbit order organ other ought ours outer oven over overly owner pace pack packet page
paid pain paint pair pale palm panel panic pant paper parent park part partly party pass past paste patch path pause
pave peace peak pear peek peel peer pencil penny people perish permit person petty phase phone photo phrase pick
picky piece pile pill pilot pinch pine pink pipe pitch pity place plain plan plane planet plant plate play player
plead please plenty plot plug plus pocket poem poet point poke pole police polish polite poll pond ponder pool poor
poorly pork port pose post pound pour powder power praise pray prefer press pretty prey price pride prime print
prior prison prize probe profit prone proof proper proud prove prune public pull pulse pump punch punish pupil pure
purely purge purse pursue push puzzle queen quest quick quicker quiet quirk quit quite quiz quote race rack rage
raid rail rain raise rally ramp rang range rank rapid rare rarely rate rather reach react read reader ready real
really reap rear reason rebel recall recent reckon redo reduce refer refuse regain regard region regret reject
relate relax relief rely remain remark remedy remind remote remove renew rent repair repeat reply report rescue
resist resort rest result resume retain retire retry reuse reveal revert review revise revive reward rice rich ride
ridge right rigid ring ripe rise risen risk risky rival river road roam roar robot robust rock rode role roll roof
room root rope rose rough round route royal rude ruin rule rural rush rust sack sadly safe safely safer safety said
sail sake salad salary sale salt same sample sand sane sang sank sauce save scale scan scar scarce scare scary scene
scent scheme school scope score scrap scrape scream screen screw scrub seal seam season seat second secret secure
seed seek seem seen seize seldom self sell send senior sense sent series serve settle seven severe shade shadow
shake shaky shall shame shape share shark sharp shave shed sheep sheer sheet shelf shield shift shine shiny ship
shirt shock shoe shook shoot shop shore short shorter shot shout shove show shower shown shrank shrink shrunk shut
sick side sift sigh sight sign silent silk silly silver simple simpler simply since sing single sink sister site
sixth sixty size sketch skew skill skim skin skip skirt slack slam slap sleep sleepy slept slice slick slid slide
slight slim slip slope sloppy slot slow slower slowly small smaller smart smash smell smile smoke smooth snack snag
snail snake snap sneak sniff snow soak soap soar sober social sock soft soil sold sole solely solid solve some song
soon sooner sore sorry sort sought soul sound soup sour south space spam span spare spark sparse speak spear sped
speech speed speedy spell spend spent spice spike spill spin spine spirit spit spite split spoil spoke spoken spoon
sport spot spray spread spring spun square squash stable staff stage stain stair stake stale stall stamp stand star
stare start starve state stay steady steal steam steel steep steer stem step stick sticky stiff still sting stir
stock stole stolen stone stood stop store storm story stove strain strand strange strap straw stray streak street
stress strict strike strip stripe strive stroke strong struck stuck study stuff stun stupid style subtle such suck
sudden suffer sugar suit summer sung sunk sunny super supply sure surely surf surge swallow swam swamp swap swarm
sway swear sweat sweep sweet swell swept swift swim swing switch sword table tackle tail take taken tale talk tall
tame tangle tank tape task taste taught teach team tear tease teeth tell tempt tend tender tense tent tenth term
test thank theft theme then theory thick thief thin thing think third thirty thorn though threat three threw thrice
thrill thrive throat throw thrown thumb thus tick ticket tide tidy tied tier tiger tight tile till tilt time timely
tiny tire title toast today token told toll tone tongue took tool tooth topic torch tore torn toss total touch tough
tour toward towel tower town toxic trace track trade trail train trait trap trash travel tray tread treat tree trend
trial tribe trick tricky tried trim trip troop truck true truly trunk trust truth tube tuck tune tunnel turn tutor
tweak twelve twenty twice twin twist type ugly unable uncle under undo undone uneven unfair unify union unique unit
unite unless unlike unlock unsafe unsure untidy until unused upon upper upset urban urge urgent useful useless usual
utter vague vain valid valley value vanish vary vast veil vein verb verge verify verse versus very vice victim view
vine virtue visit vital vivid voice vote wade wage wait wake walk wall wander want ward warm warn wary wash waste
watch water wave weak weaker wealth weapon wear weary weave weed week weekly weep weigh weight weird well went west
whale wheat wheel whether while whip white whole whom whose wide widely widen wider width wife wild wind window wine
wing wink winner winter wipe wire wisdom wise wish witch within woke wolf woman women wonder wood wool word wore
work world worm worn worry worse worst worth worthy wound wrap wreck wrist write writer wrong wrote yard yarn year
yearly yell yellow yield young yours youth zero zone zoom
aren couldn didn doesn hadn hasn haven mustn shouldn wasn weren wouldn`;

const STEMS = new Set(WORDS.match(/\w+/g).map(stem));

/**
 * In any of its forms.
 * @param {string} term
 */
export function isEverydayWord(term) {
  return STEMS.has(stem(term));
}
