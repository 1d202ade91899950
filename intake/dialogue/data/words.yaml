# How patients put things, in English and Spanish. Each entry is a regular expression, matched on whole words in
# lower case, with no accents, apostrophes or punctuation.

# Allowed at either end of a phrase.
polite:
  - u+[hm]+|hm+|oh|well|hi|hello|hey|hola|pues|good (morning|afternoon)|buen[oa]s (dias|tardes)|maam|sir|sorry|perdon
  - please|pls|thanks|thank you|thx|por favor|gracias( a dios)?|thankfully|lol

# Each list in this block must be the whole message.
"yes":
  - y|y+e+s+|yeah?|y[eu]p|ya|si+|claro( que si)?|of course|absolutely|correct[oa]?|yes (i|s?he) (do|does|am|is)|i (do|am)|i think so|creo que si
  - oui|wi|sim|ja|tak|da|да|так|是|是的|对|有|はい|vang|co|oo|opo|نعم|ايوه|بله|हाँ|हां|जी( हाँ| हां)?|haan|예|네|evet|ndiyo|ναι|כן
"no":
  - n|n+o+|nope?|nah|no no( no)?|no way|negative|(definitely|absolutely) not|(no )?(i )?dont think so|creo que no|no (i|s?he) (dont|doesnt|do not|does not|am not|is not|isnt)|no im not|not (really|at all|now|right now)
  - (no |nope )?(none|nothing)( (of|like) (those|these|that|them|the above))?|(no )?nada( de eso)?|(no )?ningun[oa]( de es[oa]s)?|(no )?para nada|claro que no|no (im|i am) (fine|ok|okay|good)
none:
  - (no |nope )?(none|nothing|ningun[oa]|nada)( (known|at all|currently|right now|so far|that (i know|im aware) of|que yo sepa|conocida|por el momento))?|n a|na|nil|not applicable|not any
  - (no )?not that i (know|am aware|m aware) of|not to my knowledge|(no )?que yo sepa( no| a nada| nada)?|(no )?(i )?(dont|do not) have (any|one)|no (tengo|tiene)( ningun[oa])?
allergies_none: ["nka|no (known )?allergies|(im |i am )?not allergic( to anything)?|(i )?(dont|do not) have (any )?allergies|(no tengo|no tiene|sin) alergias?|a nada"]
medications_none: ["no (medicines?|medications?|meds)|(no )?(i )?(dont|do not) take (any(thing)?|any (medicines?|medications?|meds))|(no )?no tom[oa] (nada|ningun[oa]|medicinas|medicamentos)"]
conditions_none: ["no (health |medical |chronic )?(problems|conditions)"]
emergency_contact_none: ["nobody|no one|nadie|no tengo a nadie"]
phone_none: ["no phone|(i )?(dont|do not) have a phone|no tengo (telefono|celular)"]
# These say nothing of food or latex, so the words are kept beside the status.
no_drug_allergies: ["nkda|nkma|no (known )?(drug|medication|medicine) allerg(y|ies)"]
not_sure:
  - (im |i am )?(not sure|unsure)|(i )?(dont|do not) (know|remember|recall)|(i )?(cant remember|cant recall|forgot|forget)|idk|dunno|no idea|unknown|maybe
  - no (lo )?se|no sabe|no (estoy )?segur[oa]|no me acuerdo|no recuerdo|ni idea|tal vez|quizas?
skip: ["skip( it| this)?|pass|(id |i would |i )?(rather not|prefer not)( to)?( say| answer)?|omitir|saltar|prefiero no( decir| contestar| responder)?"]
assent: ["ok|okay|k|sure|fine|alright|go ahead|vale|dale|esta bien|de acuerdo|bueno"]
all_correct:
  - (yes |yep |ok )?(all |its all |thats all |everything is |everything |that is |thats |its )?(looks )?(good|right|correct|fine|ok|okay|great|perfect)|done|all (set|done)|finish|confirm|submit|no changes?
  - (si )?(todo )?(esta )?(bien|correcto)|listo|perfecto|confirmo|sin cambios
change: ["change( an answer| something)?|wrong|thats wrong|cambiar( una respuesta)?|esta mal"]
go_back: ["(can (i|we) |i want to |let me )?go back|previous question|(quiero |puedo )?(ir )?(atras|regresar|volver( atras)?)|pregunta anterior"]
back: ["back|previous|undo"]
stop: ["stop|i (dont|do not) want to (do|use) this|cancelar|salir|no quiero (seguir|continuar|usar esto)"]
person: ["((talk|speak) (to|with) |get |i (need|want) )?(a )?(real )?(person|human|staff|front desk)|((quiero )?hablar con )?(una )?persona|(un )?humano|recepcion"]
emergency: ["(this is |its |i have )?(an )?emergency|(es )?(una )?emergencia"]
help: ["(i need )?help( me)?|(necesito )?ayuda"]
switch_to_es: ["((can we |do you )?(switch to|speak|in) |(habla|hablo|cambiar a|en) )?(espanol|spanish)|no (hablo|speak) (ingles|english)"]
switch_to_en: ["((can we |do you )?(switch to|speak|in) |(habla|hablo|cambiar a|en) )?(english|ingles)|i dont speak spanish"]
why:
  - (but |y |pero )?(why|what for|how come|por ?que|para que)|why (do you|does it|is this|is that|are you) (need|want|ask|asking|matter|needed)( to know)?( (that|this|it|my \w+( \w+){0,2}))?
  - whats? (is )?(that|this|it) for|(por ?que|para que) (me |l[oa] )*(necesitan?|quieren?|preguntan?|piden?)( saber)?( (eso|esto|mi \w+))?
# "Don't call 202...", "not on 202...", "no al 202...", "202... is wrong"
not_this_number:
  - "(dont|do not|never|not|cant|cannot|nunca|no)( me| ever)? (call|ring|phone|text|use|try|contact|llam\\w+|usen?|marquen?)"
  - "(not( at| on)?|no al) \\d+"
  - "\\d+ (is|was|es) (wrong|old|not|incorrect[oa]?)|\\d+ (isnt|doesnt|no es|ya no)"
beside_a_phone: ["(its|it is|es( el)?|(my |the )?(cell|mobile|home|phone)( phone)?( number)?( is)?|my number(s| is)|(you can )?(call|reach|text) me at|al|mi (celular|telefono|numero)( es)?( el)?)"]

# Other ways to name an option, as ROLE_VALUE. They too must be the whole message.
who_self: ["(its |es )?(for |para )?(me|myself|mi)|self|(soy )?yo( mism[oa])?|just me|(im|i am) the patient|soy (el|la) paciente"]
who_parent: ["(its |es )?(for |para )?(my|mi) (son|daughter|child|kid|baby|hij[oa]|bebe|nin[oa])|(im|i am) (his|her|the) (mom|mother|dad|father)|soy (su|el|la) (mama|madre|papa|padre)"]
who_carer: ["(its |es )?(for |para )?((my|mi) (mom|mother|dad|father|wife|husband|friend|grand(ma|pa|mother|father)|mama|madre|papa|padre|espos[oa]|abuel[oa])|someone else|otra persona)"]
red_flags_yes: ["a (little|bit)( bit)?|kind of|kinda|sort of|sometimes|(im )?not (ok|okay|fine)|un (poco|poquito)|a veces|mas o menos"]
sex_female: ["f|(soy |es |im a |shes a |im )?(female|woman|girl|mujer|nina|femenina)"]
# A lone "m" is left out in Spanish as in English: it may stand for male or for mujer.
sex_male: ["(soy |es |im a |hes a |im )?(male|man|boy|hombre|nino|varon)"]
insurance_private: ["private|(through )?(my )?(work|job|employer)|privado|(del )?trabajo"]
insurance_medicare: ["(tengo )?medicare"]
insurance_medicaid: ["(tengo )?(medicaid|medi cal)"]
insurance_self_pay: ["no|none|ninguno|no insurance|self ?pay|uninsured|not insured|cash|((i|we) pay )?out of pocket|(i )?(dont|do not) have (any|(any )?insurance)|(sin|no tengo) (seguro|aseguranza)|no tengo|pago propio"]
language_english: ["(prefiero |hablo |en |just )?(ingles|english)"]
language_spanish: ["(prefiero |hablo |en |just )?(espanol|spanish)"]
consent_agree: ["(yes |si )?(i )?(agreed?|accept|consent|acepto|(estoy )?de acuerdo)|yes( i do)?|yeah|y[eu]p|si|ok|okay|sure|claro( que si)?"]
consent_decline: ["(no )?(i )?(dont|do not) (agree|consent|accept)|no|(no )?no (acepto|estoy de acuerdo)"]

# Openings that are no part of the value.
before_a_name: ["(my|his|her|the patients) (full )?name is|name|im|i am|its|it is|this is|me llamo|se llama|(mi|su) nombre( completo)? es"]
before_a_date: ["(i was |s?he was )?born( on)?|its|it is|(my )?(birthday|date of birth|dob)( is)?|(naci|nacio) el"]
before_an_id: ["its|it is|it says|(my |the )?member (id|number)( is)?|(my|the) (id|number) is|(el|mi) numero es"]
before_a_choice: ["its|it is|i have|im on|i am on|i prefer|i speak"]
within_a_date: ["the|of|de|del|el|dob|born|its"]

# The rest are looked for within a message. They lead to a question or a flag, never to a value.
negation:
  - no|not|none|never|nothing|dont|doesnt|didnt|isnt|cant|cannot|wont|denies|denied|without|except|stop(ped|ping)?|quit|discontinued|used to|anymore|instead|(came|got|taken|went|am|im|now) off|formerly|previously|was on|nkda|nka
  - sin|ni|nunca|nada|ningun[oa]?|tampoco|excepto|deje|dejo|tomaba|suspend\w+|quitaron
contrast: ["but|except|although|though|pero|excepto|aunque"]
no_and_more: ["no (i|im|it|its|that|thats|thanks|thank|just|not|s?he|s?hes|gracias|fue|solo)"]
correction:
  - (oh |and |no |sorry )*(oops|whoops|wait|actually|i meant?|correction|my mistake|i forgot to|i also)|oh and|sorry (its|it is|it was|my|\d+)
  - (no |perdon )*(quise decir|me equivoque|en realidad|se me olvido|tambien (tomo|soy|tengo))|perdon (es|mi|\d+)
refers_back:
  - (the )?same( as (before|last (time|visit)|always))?|no changes?|unchanged|nothing new|as before|on file|(see|in) (my |the |your )?(chart|list|records?|file|system|above|below|attached)
  - l[oa]s? mism[oa]s?( de (antes|siempre))?|igual( que antes)?|sin cambios|en (el|mi) expediente
allergic: ["allergic|alergic[oa]|allerg(y|ies) to|alergia a"]
# An allergy list may also name what is safe, or what treats a reaction.
not_an_allergy: ["can (take|have|eat)|tolera\\w+|fine|ok|okay|carr(y|ies)|epi ?pen|treated|outgr\\w+|puedo|puede|carg[oa]|llev[oa]"]
another_answer: ["allerg(ic|y|ies) to|alergi(a|c[oa]) al?|i (also )?take|(y|tambien) tomo"]
clinical: ["allerg\\w+|alergi\\w+|i take|im taking|tomo|pregnant|embarazada"]
not_in_a_name:
  - is|are|was|have|has|need|want|what|why|how|this|that|its|your|not|dont|and|for|with|here|the|my name|hurts|appointment|name|patient|mom|mother|dad|father|daughter|sorry|please|thanks?|born|same|um+|uh+|checking|(my|mi) (son|wife|husband|child|baby|espos[oa]|bebe)
  - que|quiero|necesito|duele|cita|nombre|para|mama|madre|papa|padre|hij[oa]|paciente|llamo|llama|tengo|vengo|gracias
not_before_a_name: ["im|soy|yo|es|hi|hello|hola|buenas|hey|yes|si|ok|no|i|my names|don|dona|me|mrs?|ms|miss|dr|sra?|senora?|names|el nino|la nina|first|last"]
particles: ["de|del|la|las|los|y|e|da|das|do|dos|di|du|le|van|von|der|den|ten|ter|bin|bint|ibn|ben|al|el|abu|jr|sr"]
not_in_an_id: ["es|el|la|mi|my|the|is|id|card|says|dice|and|y|grp|its|on"]
question: ["should|can|could|may|do|does|is|are|will|what|whats|how|where|wheres|when|who|que|como|donde|cuando|cuanto|cuanta|puedo|debo|deberia|sera|hay|tiene"]
english_question: ["(should|can|could|may) (i|s?he|we)|is (it|that|this)|what|whats|how (much|many)"]
medical_question:
  - (should|can|could|may|do) (i|s?he|we|my \w+) (still |need to |have to )?(take|stop|keep|be worried|worry|use|drink|eat|mix|double|give (him|her)|get a|skip (a|my) dose|need (a|an|antibiotics|stitches))
  - is (it|that|this)( \w+){0,2} (safe|serious|normal|dangerous|contagious|bad|infected|cancer|too much|(ok|okay) (to|if|with))|what(s| is) wrong with|what (should|can) i (take|do (about|for))
  - (what|how much|how many) (\w+ ){0,2}(dose|should i (take|give)|can i (take|give))|(what are|are there|any) (the )?side effects|do (you think )?i have \w+|(could|might) (it|this) be
  - (puedo|debo|deberia|puede|debe) (seguir )?(tomar|tomando|dejar|darle|mezclar|usar|comer|preocuparme)\w*|(es|sera) (seguro|grave|normal|peligroso|contagioso|malo|cancer)|que (me )?(tomo|recomienda)|que (dosis|tengo)

# Single words that say more about the name before them, and name nothing themselves.
dose:
  - &dose >-
    \d\w*|mgs?|mcg|g|ml|meq|iu|ui|units?|milligrams?|tablets?|tabs?|capsules?|caps?|pills?|puffs?|sprays?|drops?|half|once|twice|times|daily|nightly|weekly|monthly|days?|weeks?|months?|hours?|hrs?|mornings?|nights?|evenings?|bedtime|needed|prn|po|qd|bid|tid|qid|qhs|hs|qam|qpm|am|pm|er|xr|xl|sr|dr|otc|oral|orally|mouth|unidades|tabletas?|pastillas?|vez|veces|diari[oa]|dia|horas|noche|manana
reaction:
  - &reaction >-
    rash(es)?|hives|itch\w*|swell\w*|swollen|anaphyla\w+|nausea\w*|vomit\w*|diarrhea|sneez\w+|wheez\w+|blisters|cough|breath\w*|dizz\w+|headaches?|upset|angioedema|ronchas|sarpullido|salpullido|comezon|picazon|hinchazon|urticaria|anafilaxia|nauseas
before_a_list: ["i|im|am|take|taking|on|use|have|allergic|allergy|to|just|only|also|some|soy|alergic[oa]|tomo|tengo|solo|a|al|la|el"]
beside_a_name:
  - *dose
  - *reaction
  - a|an|the|of|and|or|as|at|by|in|per|with|every|each|one|two|three|four|x|q|face|lips|tongue|throat|eyes|stomach|mild|severe|type|stage|al|de|en|la|y|cada|una|dos|cara|labios|garganta
