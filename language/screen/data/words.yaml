# Words that the rules share. red-flags.yaml explains the notation.

# A rule names one of these as <cannot>, <pain> and so on.
lists:
  word: "*"
  item: <word> [<word>] [<word>]
  not: no | not | never | dont | doesnt | didnt | isnt | arent | wasnt | without | nor | sin | ni | nunca | tampoco
  cannot: >-
    cant | cannot | can not | couldnt | could not | unable to | not able to | can (barely | hardly) | struggling to
    | no (puedo | puede | podia | logro | logra | consigo) | apenas (puedo | puede)
  will not: wont | will not | doesnt | does not | isnt | is not | not | hasnt | has not | <cannot>
  pain: >-
    pain | pains | painful | hurt | hurts | hurting | ache | aches | aching | killing me
    | dolor | dolores | duele | duelen | doliendo
  squeezing: >-
    pressure | tight | tightness | tightening | heavy | heaviness | crushing | crushed | squeezing | squeezed
    | elephant | vise | vice | weight | discomfort | presion | opresion | aprieta | apretado | apreton | oprime
    | aplasta | aplastando | peso | pesadez
  severe: >-
    severe | excruciating | unbearable | worst | agonizing | agony | extreme | terrible | horrible | intense | awful
    | (really | very | so) bad | blinding | insoportable | (muy | bien | tan) fuerte | fuertisimo | intenso | severo
    | espantoso | peor
  sudden: >-
    sudden | suddenly | out of nowhere | all at once | abruptly | minutes ago | (an | 1-3) (hour | hours) ago
    | de repente | de pronto | de golpe | de la nada | repentino | repentina | subito | hace (una hora | un rato)
  sweat or nausea: >-
    sweat | sweats | sweaty | sweating | clammy | nausea | nauseous | nauseated | queasy | sick to my stomach
    | diaphore* | sudor | sudando | sudo | nauseas
  belly: >-
    stomach | belly | abdomen | abdominal | tummy | pelvic | pelvis | flank | lower right | right lower
    | estomago | barriga | panza | vientre
  head pain: headache | head ... <pain> | migraine | dolor ... cabeza | duele ... cabeza
  face or throat: face | facial | lip | lips | tongue | throat | airway | cara | labio | labios | lengua | garganta
  swelling: >-
    swelling | swollen | swelled | swells | puffing | puffed | blowing up | getting bigger | hinchando | hinchada
    | hinchado | hinchados | hincho | hincharon | hinchazon
  limb: arm | leg | hand | face | side | brazo | pierna | mano | cara | lado
  weak or numb: >-
    numb | numbness | weak | weakness | paralyzed | limp | dead | dormido | dormida | durmio | entumido | entumida
    | entumecido | entumecida | adormecido | adormecida | debil | debilidad | paralizado | paralizada
  blood: blood | bleeding | bleed | bleeds | sangre | sangrado | sangrando | sangra | sangrar | sangro
  vomiting: >-
    vomit | vomits | vomiting | vomited | (throwing | threw | throw | throws | thrown) up | puking | puked
    | vomito | vomitos | vomitando | vomite | vomita
  drowsy: >-
    confused | confusion | disoriented | drowsy | lethargic | very sleepy | groggy | out of it
    | confundido | confundida | desorientado | desorientada | somnolient* | adormilad*
  dizzy: dizzy | lightheaded | light headed | faint | woozy | mareado | mareada | mareo | mareos
  fever: >-
    fever | fevers | feverish | febrile | burning up | fiebre | calentura | ardiendo | 100.4-100.9
    | (temp | temperature | temperatura) ... (101-108 | 38-42) | (101-108 | 38-42) (f | c | degrees | grados)
  baby: baby | infant | newborn | toddler | child | son | daughter | bebe | nino | nina | hijo | hija | nene | nena
  young infant: >-
    newborn | neonate | recien (nacido | nacida)
    | (1-12 | one | two | three | four | five | six | seven | eight | nine | ten | eleven) (week | weeks) old
    | (1-90 | ten) (day | days) old | (1-2 | one | two | a) (month | months) old
    | (baby | hes | shes | he is | she is | baby is) [only] (1-12 (week | weeks) | 1-2 (month | months))
    | (bebe | nino | nina | hijo | hija) (de | tiene) [apenas] ((1-12 | una | dos | tres | cuatro | cinco | seis | siete | ocho)
    (semana | semanas) | (1-2 | un | dos) (mes | meses) | (1-90 | diez | quince | veinte) dias)
  pregnant: >-
    pregnant | pregnancy | postpartum | post partum | gave birth | (had | delivered) (a | my | the) baby | c section
    | weeks along | trimester | embarazada | embarazo | posparto | postparto | di a luz | cesarea | me alivie | parto
  weak immunity: >-
    chemo | chemotherapy | transplant | immunocompromised | immunosuppress* | neutropeni* | leukemia | lymphoma
    | sickle cell | spleen | (weak | weakened | low) immune | quimio | quimioterapia | trasplante | defensas bajas
  sugar: sugar | sugars | glucose | glucometer | bg | bgl | bst | fsbg | azucar | glucosa | glucemia
  # Letters and digits are separate words: "spo2" is "spo 2", and "80/40" is "80 40".
  oxygen: oxygen | (o | spo | sao | sp) 2 [sat | sats] | sats | sat | satting | saturation | pulse ox | oximeter | oxigeno | saturacion | oxigenacion
  pressure: pressure | sbp | systolic | presion
  pulse: pulse | hr | heart rate | heartrate | pulso | frecuencia cardiaca
  reads: "[level | levels | reading] [, | is | was | are | at | of | says | reads | shows | in the | (down | dropped | up) to | [esta] en | de | marca] [only | about | around]"
  diabetic: diabetic | diabetes | insulin | type 1 | diabetico | diabetica | insulina
  blood thinner: >-
    blood (thinner | thinners) | warfarin | coumadin | eliquis | apixaban | xarelto | anticoagula* | warfarina
  pills: pills | tablets | meds | medicine | medication | tylenol | insulin | pastillas | pildoras | medicina
  poison: >-
    poison | bleach | antifreeze | detergent | cleaner | pesticide | gasoline | battery | batteries | magnets | lye
    | veneno | cloro | lejia | pila | gasolina | insecticida | raticida
  partner: >-
    husband | wife | boyfriend | girlfriend | partner | ex | dad | father | stepdad | mom | caregiver | he | she | they
    | esposo | esposa | marido | novio | novia | pareja | papa | padrastro
  want to: >-
    (want | wanted | wanting | going | planning | plan | ready | about | tried | trying | urge | urges) to | might
    | (thinking | thought | thoughts | think) (about | of) | feel like
  quiero: quiero | quisiera | voy a | ganas de | (pienso | pensando | pensado) [en] | intente
  person: >-
    human | humans | person | someone | somebody | anyone | anybody | agent | operator | representative | rep
    | receptionist | staff | employee | nurse | manager | supervisor | attendant | front desk | real people
    | humano | humana | persona | alguien | agente | operador | operadora | representante | recepcionista | personal
    | empleado | empleada | enfermera | enfermero | encargado | encargada | gerente | asesor
  machine: >-
    robot | bot | chatbot | chat bot | machine | computer | ai | a i | artificial intelligence | program | software
    | recording | automated | chatgpt | algorithm | maquina | computadora | ordenador | ia | inteligencia artificial
    | programa | grabacion | contestadora
  human being: >-
    [real | live | actual | living] (person | human [being]) | [ser] humano | humana | persona [real | de verdad]

# What the words around a red flag do to it. Here $$ is where the red flag begins.
context:
  denial before: >-
    (no | not | never | without | denies | deny | denied | dont | doesnt | didnt | havent | hasnt | isnt | am not
    | negative for | sin | ni | nunca | niega | tampoco | ^ nada de)
    [have | has | had | having | feel | feeling | get | been | tengo | tiene | siento | estoy | esta | hay | he tenido | me | se]
    [any | a | an | ningun | ninguna] [(signs | thoughts) of | more | ideas | pensamientos] $$
  denial after: (none | denied | no | ninguno) ($ | or) | [is | has] (gone | resolved) $
  not a denial: ^ [,] (like (this | that) | (this | so) (bad | much) | until | before | asi | tan | como este | hasta)
  cannot be denied: <cannot> | <not> | wont
  denied list: >-
    (no | without | denies | neg for | negative for | didnt | did not | (dont | doesnt | not | havent) (have | having | had) | sin)
    <item> [<word>] [, <item>] [, <item>] [,] [or | nor | ni | o] [me | se] $$
  list ends before: (or | nor | ni | o) [me | se] $$ | (denies | neg for | negative for) <item> [, <item>] [, <item>] [,] $$
  list ends after: "[, <item>] [, <item>] [,] (or | nor | ni)"
  harmless: >-
    (breathe | breath | breathing) ... (through | thru | out of) ... (nose | nostril) | respirar ... por la nariz
    | (hay | yellow | scarlet) fever
    | pain (killer* | pill* | med* | reliev* | clinic) | food poisoning | off my chest | chest (cold | xray | x ray)
    | blood (pressure | test* | work | draw* | sugar | thinner* | type) | (analisis | examen | prueba) de sangre
    | (nearly | almost | about) (had | gave me) a (heart attack | stroke) | casi me da un infarto | stroke of
    | (choking | suicide | stroke | overdose) (hazard | prevention | risk | screening | hotline)
    | nothing (sudden | severe) [or (sudden | severe)] | nadie me <word>
    | (die | dying | died | muero) (of | from | de) (embarrassment | boredom | hunger | hambre | sueno | pena | risa)
    | pega (el sol | la luz) | (doy | dar | dando | toma) [el] pecho | labor day
    | safe (with | from | around | by) myself | (segura | seguro) conmigo
    | (flu | tetanus | covid | allergy | steroid) shot | collapsed (arch | arches)
  # "Blood pressure" is harmless, but not with one of these after it.
  a reading: (10-700 | low | baja) $$
  clause ends: ", | and | but | y | pero"
  hedge: (dont | not) think | no creo | (no | not) <item> $$
  past: >-
    (year | years | months | month | weeks) ago | last (year | month) | at age | mes pasado | in 1940-2019 | (in | en | en el) 1990-2040 | history of | hx | used to
    | as a (kid | child | teen | teenager | baby) | when i was (a | little | young | younger | 1-60) | in the past
    | once (at | in | when) | una vez (en | de | cuando) | de (chiquito | chiquita) | in (college | high school) | last (spring | summer | fall | winter) | a los <word> anos | (runs | run) in | family history | died | passed away | (follow up | followup) | recovered
    | hace (1-60 | un | dos | tres | cinco | diez | muchos | unos | varios) (ano | anos | meses) | hace <word> (anos | semanas) | hace anos | ano pasado
    | de (nino | nina | joven | chico | chica) | antecedente* | historial | murio | fallecio | seguimiento
  supposed: if | in case | whenever | prevent | risk of | (told | said | says) ... (for | about) | para cuando | (dijeron | dice) que ... (si | vigil*) | (warning signs | senales) (of | de) | (gives | makes | made | gave) (me | my) | en caso de | si (tomo | como) | prevenir
  # An "if" that supposes nothing.
  wondering: (tell | know | see | check | wonder* | sure) if (this | these | my | it | its | im | hes | shes)
  ongoing: (is | are | am | im) *ing | (esta | estoy) *ndo | about to | a punto de
  now: >-
    now | today | tonight | currently | again | this morning | last night | minutes | hour | still | just (took | had | started)
    | like this | on (the | my) way (here | over | in) | ahora | ahorita | hoy | otra vez | de nuevo | esta manana | anoche | minutos | hora | acabo de | acaba de
  not a list: >-
    i | im | ive | he | hes | she | shes | we | my | his | her | ate | took | ^ had | cant | wont | feel | want
    | me | mi | se | le | tengo | tiene | estoy | siento | puedo | puede | comi | comio | tome | quiero | pienso
  a partner: >-
    husband | wife | boyfriend | girlfriend | partner | spouse | fiance* | ex | bf | gf | stepdad | caregiver
    | esposo | esposa | marido | novio | novia | pareja | padrastro
  # The rest are read only in answers about allergies.
  a known reaction: >-
    (when | whenever | if | every time) i (take | eat | have | get | use) | (makes | gives | made | gave) (me | my)
    | (gets | get) swollen | swells | couldnt | went into | (cuando | si) (la | lo | las | los) (tomo | como) | me (da | dio) | no podia
  no allergies: ^ (none | nkda | nothing | ninguna | nada | no $ | no (known | allergies | alergias | tengo))
  at this moment: >-
    (right | happening | starting | started) now | now (my | i | im | its | his | her | he | she) | again now | *ing now
    | (minutes | mins | hour) ago | just (took | had | ate | got | started | gave) | today | this morning | help me | ^ help | help $ | at the moment
    | (waiting room | parking lot) | ahorita | ahora | hoy | en este momento | acabo de | acaba de | hace <word> minutos | ayuda*
  recounted: >-
    was | were | had | got | went | couldnt | swelled | closed | broke | passed | fainted | stopped | needed | ended | almost
    | nearly | felt | made | gave | caused | last time | when | whenever | if | every time | makes | gives | causes | i get | gets
    | swells | closes | podia | cerro | cerraba | hincho | hincharon | desmaye | dio | tuve | fui | salieron | casi | cuando | si <word>
    | me da | ultima vez
  present tense: >-
    cant | cannot | can not | puedo | puede | im | i am | i (feel | have | think | need | took) | (is | are | hes | shes) <word> | hurts | feels | wont
    | getting | keep | keeps | starting | worse | about to | estoy | esta | tengo | siento | duele | necesito | cada vez | peor

# When the question asks for a name, a few words are a name unless they hold one of "never in a name".
names:
  said around a name: >-
    my [first | last | full] name is | ^ (im | i am | its | it is | this is) | me llamo | mi (nombre | apellido) es | ^ soy
    | (my | mi) (wife | husband | mom | mother | dad | father | son | daughter | sister | brother | friend | partner
    | esposa | esposo | mama | papa | madre | padre | hijo | hija | hermana | hermano | amiga | amigo)
  never in a name: >-
    help | emergency | ambulance | 911 | dying | suicidal | suicide | overdose | overdosed | overdosing | choking | bleeding
    | seizure | seizing | fainting | fainted | unconscious | unresponsive | collapsed | breathe | breathing | hurts | dizzy
    | swollen | swelling | vomiting | poisoned | stabbed | unsafe | scared | afraid | pregnant | anaphylaxis
    | representative | operator | receptionist | someone | somebody | chatbot | please | cannot | dont | wont | feeling | having | myself
    | (i | im | my | me | are | is | am | you | your | he | hes | she | shes | no | not | the | get | it | this | what | who | and
    | with | need | want | talk | speak | call | feel | cant | severe | real | live | very) <word> | <word> (you | me | now)
    | ayuda | ayudenme | ayudeme | emergencia | ambulancia | muero | muriendo | ahogo | ahogando | sangrando | sobredosis
    | infarto | convulsion* | desmay* | suicid* | matarme | morir | morirme | duele | respirar | respira | miedo | embarazada
    | operador | operadora | recepcionista | representante | alguien | favor | hablar | necesito | quiero | puedo | tengo
    | estoy | siento | eres | (es | esta | se | mi | un | una | con | que | quien) <word>

# Short forms, and slips too short or too far off to be mended by their spelling.
shorthand:
  you: u
  are: r
  your: ur
  please: pls plz
  someone: sum1 some1 somone
  pregnant: preg prego preggo
  weeks: wks
  week: wk
  years: yrs
  hours: hrs
  minutes: mins
  cant: cnt cann0t
  breathe: breth brethe breeth
  chest: chst
  stroke: stroak strok
  slurred: slured
  pain: pian
  with: w
  want to: wanna
  going to: gonna
  kill myself: kms
  short of breath: sob
  blood pressure: bp
  que: q
  quiero: kiero qiero
  porque: xq pq
  por favor: porfa porfavor xfa
  hablar: ablar
  hablo: ablo
  hablando: ablando
  humano: umano
  humana: umana
  usted: uste ud
  maquina: makina
  ahogo: aogo
  hinchando: inchando
  hinchada: inchada
