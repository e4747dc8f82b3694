#include "server/lists/vocabulary.hpp"

#include "server/lists/tokens.hpp"

namespace tessera::lists {
namespace {

// clang-format off
constexpr std::pair<Words, std::string_view> vocabulary[] = {
  {Word::name, "general s,commander s,sub roman,el cid,camp followers,no elephants,no elephant,without elephants"},
  {Word::filler, "the,of,in,is,are,was,were,be,to,as,at,on,for,by,it,its,his,her,their,them,these,this,that,"
   "which,who,also,said,rated,being,another,other,usual,my,our,s,i took,i had,i have,i used,i fielded,we had,"
   "makes,making,giving,gives,upgraded,downgraded,strong,only,de,des,du,d,le,la,les,l,en,soit,pour,au,"
   "overall,we,they,he,she,will,ll,whose,dans,unnamed,nameless,unknown,anonymous,unidentified,aka,"
   "ce qui fait,ce qui donne,le tout,i think,i believe,leading,il a,il avait,j ai,j avais,so,thus,hence,finally,enfin"},
  {Word::article, "a,an,un,une"},
  {Word::all, "all,both,each,the rest,rest,the others,others,remainder,tous,toutes,les deux,are,were,sont,"
   "tous deux,tous les deux,chacun,chacune"},
  {Word::some, "some,a few,few,several,many,most,mostly,partly,part,half,mix,mixed,mixture,not,non,or,may,"
   "maybe,possibly,perhaps,about,up to,a couple,lots,except,but,quelques,certains,moitie,ou,1/2,1⁄2,1/3,2/3,"
   "1/4,3/4,around,approx,approximately,roughly,environ,probably,likely,sometimes,optional,optionally,either,"
   "unless,could,sauf,un peu de,un peu d,no,without"},
  {Word::same, "identical,identique,identiques,the same,same as,ditto,idem,as above,twice,meme chose,pareil"},
  {Word::conjunction, "and,plus,et"},
  {Word::with, "with,w,avec,supported by"},
  {Word::comma | Word::within, "included in,embedded in,attached to,inclus dans"},
  {Word::of_which, "of which,of whom,including,includes,incl,inc,dont"},
  {Word::led_by, "led by,lead by,commanded by,headed by,under,under the command of,have,has,had,follow,chose,"
   "took,went for,comprised,picked,used,fielded,brought,running with,ran with,went with,consists of,"
   "consisted of,commande par,commandes par,mene par,menes par"},
  {Word::times, "x"},
  {Word::multiple, "pair,pairs,paire,paires,brace,couples,trios,dozen,dozens"},
  {Word::bases, "bases,base"},
  {Word::points, "points,point,pts,pt,ap,budget,cost,initiative,init,figures,figs,break points,spare,cards,"
   "pbs cards,scouting,scouting cards,comments,likes,views,replies"},
  {Word::unit, "unit,ug,unit group,unite"},
  {Word::units, "units,ugs,ug s,unit groups,unites,unit count,nombre d unites,nb unites,nb d unites,ut,"
   "blocks"},
  {Word::tug, "tug"},
  {Word::tug | Word::units, "tugs,tug s,t u g s,tactical unit groups,tactical ugs,tactical units"},
  {Word::sug, "sug"},
  {Word::sug | Word::units, "sugs,sug s,s u g s,skirmishing unit groups,skirmish unit groups"},
  {Word::total, "total,totals,subtotal,sub total,grand total,sum,sous total,corps total,army total,"
   "command total,number of,no of,army size,in all,in total,all told,altogether,en tout,au total"},
  {Word::break_point, "break point,breakpoint,breaking point,breaks on,breaks at,break,bp,to break,"
   "demoralisation level,demoralization level,demoralisation,demoralization,seuil de demoralisation,"
   "army break point,army breakpoint,army breaks on,army breaks at,army break,seuil de deroute,cohesion,"
   "seuil de demo,i break on,i break at,break level,break value,seuil"},
  {Word::era, "bc,bce,ad,ce,av jc,ap jc,mm,january,february,march,april,june,july,august,september,october,"
   "november,december,am,pm"},
  {Word::title, "army,armee,list,liste,list no,list number,vs,versus,against,contre,adlg,meg"},
  {Word::particular, "army name,list name,player,joueur,club,date,year,period,book,terrain,terrains,"
   "territory,homeland,source,exported,event,email,pbs,scouting,size,format,ruleset,rules"},
  {Word::column, "qty,quantity,count,no,name,type,quality,grade,core,optional"},
  {Word::general | Word::of_general, "general,sub general,subgeneral,commander,sub commander,corps commander,"
   "sub,subordinate,leader,cmdr,cdr,gl,gal,gen,sg,sous general"},
  {Word::generals | Word::of_general, "generals,sub generals,subgenerals,commanders,sub commanders,"
   "corps commanders,subs,subordinates,leaders,generaux"},
  {Word::chief | Word::of_general, "c in c,cinc,cic,c i c,commander in chief,general in chief,army commander,"
   "army general,general en chef,gec,g en c,gal en chef,commandant en chef,cnc,c c,overall commander,"
   "overall command,supreme commander,main general,commands the army,leads the army"},
  {Word::name | Word::ruler, "king,queen,emperor,sultan,khan,pharaoh,chief,boss,supremo,honcho,in charge,roi,chef"},
  {Word::ally, "ally,allied,allies,allie,unreliable,but unreliable,peu fiable,non fiable"},
  {Word::manner, "professional,professionals,instinctives,pro,prof,instinctive,inst,floating,included,"
   "embedded,attached,inclus,mobile,integrated,independent,reliable,internal,external,fortified,unfortified,"
   "fortifie,sacre,professionnel,instinctif"},
  {Word::branch, "infantry,infanterie,foot,cavalry,cavalerie,mounted,troops"},
  {Word::troops, "inf,fantassins,cav,cavaliers,horse,horsemen,knights,chevaliers,cataphracts,cataphractes,"
   "camels,camelry,chameaux,lmi,mi,hi,hf,mf,cv,hc,mc,hcv,mcv,kn,hkn,hch,lch,swordsmen,swordsman,spearmen,"
   "spearman,lanciers,pikemen,piquiers,bowmen,archers,crossbowmen,arbaletriers,longbowmen,handgunners,"
   "javelinmen,slingers,javeliniers,frondeurs,lancers,levy,levies,levees,warband,warriors,guerriers,hoplites,"
   "phalanx,legionaries,legionnaires,auxilia,peltasts,equites,guards,bodyguard,men at arms,anti elephant,"
   "elephant escorts,chev,elephant guards,elephant screen,elephant support,psiloi,velites,bidets,phalanges,"
   "infanteries,cavaleries,catafracts,chariot runners,light medium,legere moyenne,light spears,light lances"},
  {Word::troops | Word::engine, "chariots,chars,ch,artillery,artillerie,art,wagons,ballista,catapults,"
   "cannons,bolt shooters,light guns,lt guns"},
  {Word::arms, "swords,spears,pikes,bows,crossbows,longbows,javelins,slings,firearms,handguns,arcs,arbaletes,"
   "javelots,frondes,protected,unprotected"},
  {Word::light, "skirmisher,skirmishers,skirmishing,skirmish,tirailleurs,lights,skirmish screen"},
  {Word::elephant, "elephant,elephants,nellies,ele,eles,eleph,elep,ellies,elephantry,jumbos,pachyderms"},
  {Word::weight, "medium,heavy,hvy,lourd,lourds,lourde,lourdes,moyen,moyens,moyenne,flexible"},
  {Word::trait, "armour,armor,armoured,armored,impact,impetuous,impetueux,support,pavise,stakes,polearm,"
   "lance,2hw,2h,2hd,2 hw,2 handed,two handed,shoot and charge,light armour,light armor,drilled,formed,"
   "tribal,close,loose,veteran,skilled,experienced,unskilled,expendable,missile support,with light artillery,"
   "with artillery,a2m,arme a 2 mains,armes a 2 mains,arme a deux mains,2hcc,no elite,not elite,non elite"},
  {Word::camp, "camp,camps,baggage,bagages,fortification,fortifications,obstacle,obstacles,ambush,ambushes,"
   "markers,marker"},
  {Word::corps, "corps,corp,command,cmd,division,wing,flank,contingent,aile,corps n,corps no,command no,c1,"
   "c2,c3,c4,commandement,commandement n,cdt,cmdt,commands"},
  {Word::formation, "legion,legio,battle,brigade,group,tribe,column,ala,battlegroup"},
  {Word::place, "1st,2nd,3rd,4th,5th,1er,2e,3e,4e,5e,2eme,3eme,4eme,5eme,first,second,third,fourth,premier,"
   "deuxieme,troisieme,left,right,centre,center,middle,main,reserve,van,vanguard,rearguard,gauche,droite,"
   "vaward,mainward,rearward"},
};

// In MeG these troops may be TuGs as well as SuGs.
constexpr std::string_view light_in_adlg =
   "light,lt,li,il,lf,lh,lc,lcv,leger,legers,legere,legeres,psiloi,velites,bidets,l i,l h,l f,l inf,"
   "l cav,linf,lcav,ltinf,ltcav,lcm";
constexpr std::string_view counting =
   "one,a single,a lone;two,deux,a pair of,a couple of,a brace of;three,trois,a trio of;four,quatre;five,cinq;"
   "six;seven,sept;eight,huit;nine,neuf;ten,dix;eleven;twelve,a dozen";

Dialect meg_terms() {
  return {"MeG", "UG", true,
          {{"mediocre", "mediocre,mediocres", "med,m"}, {"competent", "competent,competents,comp", "c"},
           {"talented", "talented,talentueux", "tal,t"}, {"legendary", "legendary,legendaire", "leg,legend,l"}},
          {{"poor", "poor,faible,faibles,pauvre,pauvres", "p"}, {"average", "average,avg,ave,av", "a,moyen,moyens"},
           {"superior", "superior,superiors,sup,superieur,superieurs,superieure,superieures", "s"},
           {"exceptional", "exceptional,exc,exceptionnel,exceptionnels,exceptionnelle,exceptionnelles", "ex,e"}}};
}

Dialect adlg_terms() {
  return {"ADLG", "unit", false,
          {{"ordinary", "ordinary,ordinaries,ordinaire,ordinaires,ord", "o"}, {"competent", "competent,competents,comp", "c"},
           {"brilliant", "brilliant,brilliants,brillant,brillants,brill", "b"},
           {"strategist", "strategist,strategists,stratege,strat", "s"}},
          {{"mediocre", "mediocre,mediocres", "med,m"},
           {"ordinary", "ordinary,ordinaire,ordinaires,ord", "normal,average,standard,o"},
           {"elite", "elite,elites,elt", "el,e"}}};
}
// clang-format on

Dialect with_words(Dialect dialect, const Dialect& other) {
  const auto define = [&](Words kinds, std::string_view phrases, std::string_view term = "", int value = 0) {
    for (const std::string_view phrase : split(phrases)) {
      for (std::size_t end = 0; end < phrase.size(); ++end)
        if (phrase[end] == ' ') dialect.words.try_emplace(std::string(phrase.substr(0, end)));
      Meaning& meaning = dialect.words[std::string(phrase)];
      meaning = {meaning | kinds, term, value};
      if (kinds.has(Word::troops | Word::arms) && phrase.ends_with('s'))
        dialect.words[std::string(phrase.substr(0, phrase.size() - 1))].add(kinds);
    }
  };
  for (const auto& [kinds, phrases] : vocabulary) define(kinds, phrases);
  define(dialect.has_bases ? Word::troops : Word::light, light_in_adlg);
  define(dialect.has_bases ? Word::bases : Word::units, "elements,element,stands,socles,plaquettes,plaq");
  int value = 0;
  for (const std::string_view spellings : split(counting, ';')) define(Word::number, spellings, "", ++value);
  define(dialect.has_bases ? Word::size : Word::multiple, "twos,threes,fours,sixes,eights,nines,tens");
  for (const Term& term : other.grades) define(Word::foreign_grade, term.spellings);
  for (const Term& term : other.qualities) define(Word::foreign_quality, term.spellings);
  for (const Term& term : dialect.grades) define(Word::grade, term.spellings, term.name);
  for (const Term& term : dialect.qualities) define(Word::quality, term.spellings, term.name);
  return dialect;
}

}  // namespace

const Dialect* dialect_of(std::string_view ruleset) {
  static const Dialect meg = with_words(meg_terms(), adlg_terms());
  static const Dialect adlg = with_words(adlg_terms(), meg_terms());
  if (ruleset == "meg") return &meg;
  return ruleset == "adlg" ? &adlg : nullptr;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t first = 0; first <= text.size(); first += parts.back().size() + 1)
    parts.push_back(text.substr(first, text.find(separator, first) - first));
  return parts;
}

bool is_among(std::string_view key, std::string_view phrases) {
  return ranges::count(split(phrases), key) > 0;
}

std::string in_full(const Terms& terms, std::string_view text) {
  const std::string key = key_of(text);
  const auto term = ranges::find_if(terms, [&](const Term& one) { return is_among(key, one.short_forms); });
  return std::string(term == terms.end() ? text : term->name);
}

}  // namespace tessera::lists
