# Red flags, by category, in English and Spanish. They follow ACEP, ESI, AHA and CDC warning signs.
#
#   sure                  Alerts at once, whatever the model thinks.
#   sure under 3 months   The same, when the birth date shows a young infant.
#   likely                Always asks the patient, and alerts at once if the model agrees.
#   unsure                Asks the patient, unless the model finds the message plainly ordinary.
#
# A plain denial, or a sign that it is in the past, weakens a match: see "context" in words.yaml.
#
# Phrases are in lower case, with no accents or apostrophes. Typing slips are mended before matching.
#
#   (a | b c)   a, or b c                  [a]       a may be left out
#   <pain>      a list in words.yaml       ...       up to four other words, none of them a "not"
#   a & b       both, near each other      convuls*  any ending
#   38-42       any number in the range    ^ and $   the start and the end of a clause

breathing:
  sure:
    - <cannot> ... (breathe | breath | get [enough | any] air | respirar | (agarrar | jalar | tomar) aire)
    - (struggling | fighting | labored | stopped) ... (breathing | breathe | breath | air)
    - (not | isnt | barely | hardly) (breathing | getting [enough] air) | no (respira | esta respirando)
    - gasping | suffocating | (am | im | is | hes | shes) choking
    - (turning | turned | going) blue | lips [are] blue | (poniendo | puso) (morad* | azul)
    - (me | le) falta [el] aire | no me (entra | llega) [el] aire
    - me asfixio | (me | se) (ahogo | ahoga | estoy ahogando | esta ahogando) $ | asfixiando*
    - (inhaler | nebulizer | albuterol) ... <will not> (help* | work*) | inhalador no ... (ayuda | funciona | sirve | hace)
  likely:
    - choking | atragant*
    - (short | shortness) of breath
    - (me | se) (ahogo | ahoga) | ahogando*
    - (trouble | difficulty | hard time | hard to) ... (breathing | breathe | breath | air)
    - (falta | faltando) [de | el] aire | (cuesta | dificultad | batallando) ... (respirar | aire)
    - (lips | face | skin) ... (blue | bluish)
    - (labios | cara | poniendo | puso) ... (morad* | azul*)
    - hypox* | hipox* | cyanosis | cyanotic | cianosis | cianotic* | desat* | apneic | stridor | estridor | tachypn* | taquipn*
    - dyspnea | dyspnoea | dyspneic | disnea | (respiratory | resp) (distress | failure | arrest) | airway (obstruction | compromise)
    - pneumothorax | neumotorax | pulmonary (edema | embol*) | status asthmaticus | near drowning
    - <oxygen> <reads> 40-89 | <oxygen> [<reads>] (low | dropping | dropped) | low <oxygen>
    - (rr | resp rate | respiratory rate | respirations) <reads> (4-8 | 30-70)
  unsure:
    - breathless | out of breath | winded | retractions | asthma attack | ataque de asma
    - breathing ... (fast | hard | rapid* | shallow) | rapid breathing | respira* ... rapido
    - (stuck | lodged) in ... throat | atorad* en la garganta
    - <oxygen> ... 60-91
    - (steak | meat | chicken | food | bone | carne) ... (stuck | lodged | atorad*) | food (bolus | impaction)
    - (calf | leg | pantorrilla) ... <swelling> & (flight | surgery | clot | one | vuelo | cirugia) & <pain>
    - drooling | babeando & <fever> | swallow | tragar

chest:
  sure:
    - chest ... (<pain> | <squeezing>) | (<pain> | <squeezing>) ... (chest | pecho) | pecho ... (<pain> | <squeezing>)
    - (sitting | standing | sat) on ... chest | (clutching | grabbing) ... chest
    - having a heart attack | no pulse | dando un (infarto | ataque al corazon)
  likely:
    - heart attack | cardiac arrest | infarto | ataque (al corazon | cardiaco) | paro cardiaco
    - (jaw | left arm | mandibula | quijada | brazo izquierdo) & <sweat or nausea>
    - (tearing | ripping) ... (pain | back | chest)
    - stemi | nstemi | acs | unstable angina | myocardial infarction | aortic dissection | tamponade | v (tach | fib) | vtach | vfib | rvr
    - (substernal | retrosternal | precordial) (<pain> | <squeezing>) | <pain> , chest | dolor (toracico | precordial)
    - hypotensi* | hipotens* | hypertensive (crisis | emergency) | crisis hipertensiva | (pressure | presion) [is | esta] (very | really | muy) (low | baja)
    - <pressure> <reads> (40-84 20-60 | 200-290 60-190 | 180-290 120-190) | <pulse> <reads> (20-39 | 150-260)
  unsure:
    - (arm | back | shoulder | indigestion | heartburn | brazo | espalda) & (sweaty | sweating | clammy | cold sweat | sudor frio | sudando)
    - heart ... (racing | pounding | skipping) | palpita* | corazon ... (rapido | acelerado) & <dizzy> | <will not> (stop | slow)
    - <pressure> ... 180-260 | <pressure> <reads> 40-89 | <pulse> <reads> (40-44 | 130-149)
    - tachycardi* | bradycardi* | taquicardia | bradicardia | svt | angina | heart block | ^ cp $
    - (defibrillator | icd | desfibrilador) ... (fired | shocked | went off | descarga)

stroke:
  sure:
    - having a stroke | dando (un derrame | una embolia)
    - (face | mouth | smile | facial) ... (droop* | crooked | lopsided | sagging) | droop* ... (face | mouth)
    - (cara | boca) ... (caida | torcida | chueca) | (torcio | enchueco | cayo) ... (cara | boca)
    - slurred | slurring | garbled | arrastra* ... palabras | no (me | le) salen las palabras
    - <cannot> (move | lift | feel | raise | mover | levantar) ... (side | legs | lado | piernas)
    - <weak or numb> ... (medio cuerpo | mitad | un lado | lado (derecho | izquierdo))
  likely:
    - (one | left | right) (side | sided) ... <weak or numb> | <weak or numb> ... (one | left | right) side
    - <limb> ... <weak or numb> | <weak or numb> ... <limb> & <sudden>
    - (is | its | maybe | like) a stroke | derrame cerebral | dio (un derrame | una embolia)
    - hemipar* | hemipleg* | hemiplej* | aphasi* | afasia | dysarthri* | disartria | cva | code stroke | stroke (alert | symptoms | like)
    - (r | l | rt | lt) [.] (side | sided | arm | leg) ... <weak or numb> | (motor | unilateral | focal) weakness | facial (asymmetry | weakness)
    - (subarachnoid | intracranial | intracerebral | subdural | brain) (hemorrhage | bleed | hematoma) | sah | ich | sdh
  unsure:
    - stroke | tia | derrame | embolia
    - <cannot> (move | lift | feel | mover | levantar) ... <limb> | no siento ... <limb>
    - (trouble | difficulty) (speaking | talking | finding words) | <cannot> (speak | talk | hablar) (right | properly | clearly | bien)
    - words ... (jumbled | wrong | mixed up) | words <will not> (come | coming)
    - <sudden> & balance | double vision | seeing double | equilibrio | veo doble

consciousness:
  sure:
    - (about | going) to (faint | pass out) | just (fainted | collapsed | passed out)
    - unconscious | unresponsive | lost consciousness | <will not> (wake | waking) [up] $
    - <cannot> wake (him | her) | having a seizure | (is | hes | shes) seizing | convulsing
    - inconsciente | convulsionando | no (despierta | reacciona)
  likely:
    - (passed | passing | blacked | blacking | pass | black) out | fainted | fainting | collapsed
    - (hard | difficult) to (wake | rouse) | had a seizure | seizing | convulsions
    - desmay* | convulsiono | perd* el conocimiento | no responde | <will not> (respond | responding) $
    - <drowsy> & <sudden> | <fever>
    - altered (mental | mentation | consciousness | mentality) | mental [status] (change | changes) | ams | aloc | obtunded | stupor* | comatose | semicoma*
    - (new | acute | sudden | new onset) (confusion | delirium) | (loss of | decreased | reduced) [level of] consciousness | found down
    - syncope | syncopal | sincope | postictal | post ictal | status epilepticus | gcs 3-13
  unsure:
    - seizure | seizures | convulsion | convulsiones | feel faint | ^ (confusion | confused | lethargy | loc) $
    - disoriented | delirious | not making sense | desorientad* | delirando | incoheren*
    - (doesnt | does not | dont) (know where (he | she | i) | recognize) | no (reconoce | sabe donde)

swelling:
  sure:
    - (tongue | lips | lengua | labios) ... <swelling> | <swelling> ... (tongue | lips | lengua | labios)
    - throat ... (closing | closes | closed | tight | tightening | swelling | shut) | (cierra | cerrando | cerro) ... garganta | garganta ... (cierra | cerrando)
  likely:
    - sting | stung | picadura & hives | ronchas & wheez*
    - anaphyla* | anafila* | angioedema | (used | gave | injected) ... (epipen | epi pen)
  unsure:
    - <face or throat> ... <swelling> | <swelling> ... <face or throat>
    - (just | accidentally) ate | acabo de comer & allergic | alergico | alergica
    - having ... allergic reaction | <cannot> (swallow | tragar)
    - hives | ronchas & <dizzy> | wheez* | <vomiting> | throat | garganta

bleeding:
  sure:
    - <blood> ... <will not> (stop | stopping | stopped | slow*) | <will not> stop ... <blood>
    - no (para | deja | paro | dejo) de sangrar | <blood> ... no [se] [me | le] (para | detiene | corta)
    - (<vomiting> | coughing | coughed | cough up | spitting up | tosiendo | toso | tosi | escupiendo) [up | con] [bright | red | some | of] [red] (blood | sangre)
    - bleeding (heavily | badly | a lot | out | everywhere) | (sangrando | sangra | sangro) (mucho | muchisimo)
    - (gushing | spurting | pouring | chorro de) ... (blood | sangre) | blood ... (gushing | spurting | pouring | everywhere)
    - hemorrhaging | desangr*
  likely:
    - coffee (grounds | ground)
    - hematemesis | haematemesis | hemoptysis | haemoptysis | hemoptisis | melena | melaena | gi (bleed | bleeding) | variceal (bleed | bleeding)
    - (lot of | lots of | so much | mucha) (blood | sangre)
    - (soaking | soaked | soak | empapando | empapo) ... (pad | pads | towel | towels | bandage | toalla | toallas)
  unsure:
    - (black | tarry | bloody | maroon) ... (stool | stools | poop | diarrhea) | (stool | stools | poop) ... (black | tarry)
    - (heces | popo | excremento) ... (negra | negras | negro) | diarrea con sangre | heavy bleeding | hemorragia | hemorrhage | hematochezia | brbpr | tourniquet | torniquete
    - <blood thinner> & bleeding | sangrando

pain:
  sure:
    - worst (headache | pain) (of my life | ever | ive ever) | thunderclap | peor dolor ... de mi vida
  likely:
    - <severe> & <sudden> & <pain> | headache
    - (excruciating | unbearable | agonizing) ... (<pain> | headache) | <pain> ... (excruciating | unbearable | insoportable)
    - worst ... (headache | pain) | peor dolor
    - acute abdomen | abdomen agudo | peritonitis | cauda equina | compartment syndrome | (limb | mesenteric) ischemia | ruptured (aaa | aneurysm | appendix)
  unsure:
    - <severe> ... (<pain> | headache) | <pain> ... <severe> | doubled over | no aguanto el dolor
    - (9 | 10) [out of | de] 10
    - <head pain> & <sudden>
    - <belly> ... (rigid | hard as | board | duro como | dura como)
    - <belly> & <pain> & <fever>
    - <sudden> & <belly> & <pain>
    - back | espalda & (lost | losing | <cannot>) ... (control | pee | urinate | orinar) | numb* ... (groin | between my legs)
    - (leg | foot | arm | pierna | pie) ... (cold | fria | frio) & pale | blue | white | palid* | morad*
    - <cannot> (pee | urinate | orinar) [at all]

injury:
  sure:
    - (been | got | was) (shot | stabbed | electrocuted)
    - bone ... (sticking | poking | showing) | bone [is | went | came] through | (sale | salio | ve) el hueso | (cut | sliced | chopped) off ... (finger | thumb | toe | hand)
  likely:
    - (blood | bleeding | fluid) ... (ear | ears) | (ear | ears) ... (bleeding | leaking) & fell | fall | hit | crash
    - gsw | polytrauma | open fracture | skull fracture | (traumatic | partial) amputation | penetrating (injury | trauma | wound)
    - gunshot | stab wound | run over | hit by a (car | truck | bus)
    - balazo | disparo | dispararon | apunal* | acuchill* | atropell* | electrocut*
    - (hit | banged | struck | bumped | golpe | golpeo | golpee | pegue | pego) ... (head | cabeza) & <vomiting> | <drowsy> | <blood thinner>
  unsure:
    - (hit | banged | struck | cracked | golpe | golpeo | golpee | pegue) ... (head | cabeza) | head injury
    - (fell | fall | cai | cayo) ... (ladder | roof | stairs | horse | escalera | escaleras | techo)
    - (car | motorcycle | bike) (crash | accident | wreck) | (accidente | choque) de (carro | auto | coche | moto)
    - (bad | severe | deep | chemical | grease | third degree) (burn | burns) | boiling | hirviendo | deep (cut | gash | wound)
    - snake | rattlesnake | vibora | serpiente | alacran & bit | bite | bitten | mordio | pico

poisoning:
  sure:
    - overdosing | (took | taken) an overdose | overdosed $ | (tome | tomo) una sobredosis
    - (took | swallowed | tome) [a | the] (too many | handful of | whole bottle of | demasiadas | todo el frasco de) ... <pills>
    - (drank | swallowed | ate | ingested | inhaled | tomo | tome | bebio | trago | trague | comio) ... <poison>
  likely:
    - overdose | overdosed | oded | sobredosis | poisoned | envenen* | carbon monoxide | monoxido
    - drug intoxication | (toxic | intentional | caustic) ingestion | delirium tremens
    - (took | taken | swallowed | ate | tome | tomo | trago) ... (too many | handful | demasiadas | todo el frasco | (whole | entire) ... (bottle | box | pack))
  unsure:
    - (took | taken | swallowed | tome | tomo) ... (too much | all | bunch | 10-99 | double | extra | wrong | todas | muchas | monton) ... <pills>
    - (snorted | snorting | sniffed | shot up | esnife | inhale) ... (<pills> | medication | medicine | meds)
    - got into ... (<pills> | <poison>) | narcan | naloxone | naloxona

suicide:
  sure:
    - suicidal | (commit | (thoughts | thinking) (of | about)) suicide | suicidarme | (kill | killing | hang | hanging | shoot | unalive) myself | (take | taking | end | ending) my [own] life
    - <want to> (die | dying | be dead | end it | ending it | end things | (hurt | hurting | harm | harming | cut | cutting) myself)
    - better off (dead | without me) | wish i (was | were) dead | (no reason | nothing) to live | end it all | not worth living
    - (dont | do not) want to (live | be alive | exist | wake up | be here anymore | go on)
    - matarme | quitarme la vida | me (quiero | voy a) (matar | morir | quitar la vida) | (acabar | terminar) con mi vida
    - <quiero> (morir | morirme | hacerme dano | lastimarme | cortarme | acabar con todo) | no quiero (vivir | seguir viviendo | despertar)
    - mejor (sin mi | muerto | muerta)
  likely:
    - suicid* | (active | passive) si | si (with | and) (plan | hi | intent)
    - (cut | cutting | slit | slitting | slashed) (my | his | her) [own] wrists | (corte | corto | cortarme) las venas
    - (feel* like | im | am) [just | such] a burden | (soy | siento) [como] una carga
    - no quiero (existir | estar (viva | vivo)) | ya no quiero estar aqui | me quiero desvivir | ojala no (despertara | despertar)
    - (dont | do not | not) ... (safe (with | from | around | by) | trust) myself | danger to myself | no me siento (segura | seguro) conmigo
  unsure:
    - self harm* | cutting (myself | again) | cant go on | no point (in | to) (living | anything) | goodbye (note | letter | letters)
    - (like | im | am | being | be | just) a burden | (soy | ser | siento) [como] una carga
    - hopeless | sleep and (never | not) wake | ya no puedo mas | no vale la pena vivir | carta de despedida

violence:
  sure:
    - <want to> (kill | killing | hurt | hurting | harm | harming | shoot | shooting | stab | shake | shaking) (him | her | them | someone | somebody | people | others | my (baby | wife | husband | boss | kids | child | family))
    - homicidal | voices ... (kill | hurt) | voces ... (mate | matar | lastime | dano)
    - <quiero> (matar a | matarlo | matarla | lastimar a | hacerle dano) | (lo | la) voy a matar
  unsure:
    - (has | have | brought | with) a (gun | knife | weapon) | (tiene | trae | traigo) (una pistola | un arma | un cuchillo)

pregnancy:
  sure:
    - water [just] broke | (rompio | revento) la fuente | rompi (fuente | aguas) | baby is coming | in labor
    - baby ... (<will not> | stopped) (moving | moved | kicking | kicked) | (havent | not | cant) (felt | feel | feeling) ... baby (move | moving | kick)
    - bebe no se (mueve | ha movido) | no (siento | he sentido) ... bebe
  likely:
    - <pregnant> & bleeding | sangrando | sangrado
    - <pregnant> & <severe> & <pain> | headache
    - <pregnant> & <head pain> & blurry | blurred | vision | spots | swollen | swelling | borroso | lucecitas | luces
  unsure:
    - <pregnant> & <fever> | <head pain> | <dizzy> | spotting | leaking | cramping | fell | clots | liquido | cai | coagulos
    - <pregnant> & <belly> & <pain>
    - contractions | contracciones | ectopic | preeclampsia | moving less | mueve menos

child:
  sure:
    - <young infant> & <fever>
    - (soft spot | fontanel* | mollera) ... (bulging | sunken | abultada | hundida)
  sure under 3 months:
    - <fever>
    - ^ 101-105 $ | (feels | is | hes | shes | very | esta | muy) (hot | caliente)
    - floppy | limp | lethargic | <will not> (feed | feeding | eat | eating | wake) | no (come | quiere comer)
  likely:
    - <young infant> & (has | is | at | tiene | con | trae) (38-41 | 101-106) $
    - <baby> & floppy | limp | lifeless | flacid* | aguadito | aguadita | desguanzad*
  unsure:
    - <young infant> & hot | warm | <vomiting> | <will not> (feed* | eat*) | caliente | no (come | quiere comer)
    - <baby> & lethargic | listless | no wet (diaper | diapers) | no tears | sunken eyes | no (moja | ha mojado) | ojos hundidos

infection:
  sure:
    - <fever> & stiff neck | neck ... (stiff | stiffness | rigid) | <cannot> (bend | move | doblar | mover) ... (neck | cuello) | (cuello | nuca) ... (rigid* | ties* | dur*)
    - <fever> & <weak immunity>
    - <fever> & (purple | purplish | moradas) (rash | spots | dots) | manchas moradas | rash ... <will not> (fade | blanch)
  likely:
    - septic shock | urosepsis | febrile neutropenia | neutropenic fever | necrotizing | gangrene | gangrena
    - (wound | toe | toes | finger | incision | herida | dedo) ... (turns | turning | turned | going | poniendo | puso) (black | negr*)
  unsure:
    - sepsis | septic | meningitis | lockjaw | red (streak | streaks) | (fever | temp | temperature | fiebre) ... (104-108 | 40-42)
    - <fever> & (light | luz) ... (<pain> | bothers | molesta) | sensitiv* to light | light sensitivity | photophobia
    - <fever> & rash | spots | sarpullido | manchas & tick | ticks | camping | hiking | woods | garrapata
    - <fever> & malaria | africa | after surgery | since surgery | incision

diabetes:
  sure:
    - <sugar> [is | was | at | of | en | de | esta en] (20-54 | 400-700) $ | diabetic (coma | shock)
  likely:
    - <sugar> <reads> (1.0-2.9 | 25-45) mmol | <sugar> ... reads (hi | high | lo) $ | hhs | hyperosmolar
    - (dexcom | libre | cgm | meter) (says | reads | shows) (low | lo)
    - <sugar> ... (20-54 | 400-700) | ketoacidosis | dka | cetoacidosis | fruity breath | breath ... fruity
    - <diabetic> | <sugar> & <drowsy>
  unsure:
    - <sugar> ... (55-69 | 300-399 | crashing | dropping | (very | really | too) (low | high) | muy (baja | alta)) | ketones | cetonas
    - <diabetic> | <sugar> & <vomiting> | shaky | shaking | sweating | temblando | sudando | hypoglyc*

vision:
  sure:
    - (lost | loss of | perdi) ... (vision | sight | eyesight | vista) | went blind | quede (ciego | ciega) & <sudden>
    - vision ... (went | gone) (black | dark)
    - curtain | cortina & eye | vision | ojo | vista
  likely:
    - (lost | losing | loss of | perdi | perdida de) ... (vision | sight | eyesight | vista) | (went | going) blind | (quede | quedando) (ciego | ciega)
    - <cannot> see (anything | out of | from | at all) | no veo (nada | con un | de un | del ojo)
  unsure:
    - <sudden> & vision | <cannot> (see | ver) | vista | no veo
    - flashes | destellos & floaters | moscas | manchas
    - (chemical | bleach | acid | metal | cloro | acido | quimico) ... (eye | eyes | ojo | ojos)
    - eye | ojo & <pain> & halos | <vomiting>

testicular:
  sure:
    - testic* | scrot* | balls | escroto | huevos & <sudden> | <severe> | <vomiting>
  unsure:
    - testic* | scrot* | escroto & <pain> | <swelling> | twisted
    - erection | ereccion & hours | horas

unsafe:
  sure:
    - (dont | do not) feel safe | (im | i am) not safe | (feel | feeling | am | im) unsafe | in danger | (afraid | scared) to go home
    - <partner> ... (hits | hit | beats | beat | hurts | choked | strangled | threatened | threatens | abuses | raped | punched | hitting | beating | hurting | threatening | (tried | threatened | wants) to kill) me
    - (afraid | scared | terrified) of (him | her | my <partner> | the (man | woman | person)) | being (abused | followed | trafficked | held) | against my will
    - (was | been | got) (raped | sexually assaulted) | domestic (violence | abuse) | <partner> ... wont let me (leave | go)
    - no me siento (segura | seguro) (en | con | aqui | $) | no estoy a salvo | en peligro | violencia domestica | me violo | me violaron
    - <partner> me pega | me (golpea | maltrata | amenaza | amenazo | va a matar | quiere matar | tiene encerrada) | miedo de (volver | regresar | ir a casa | mi <partner>)
  likely:
    - (not | isnt) safe | me pega
    - <partner> (checks | monitors | tracks | goes through | revisa | vigila) (my | mi | mis) (phone | texts | messages | calls | telefono | celular | mensajes)
    - <partner> ... (kicked | kicks | slapped | shoved | stabbed | burned | drugs | drugged | attacked | assaulted) me
    - when (he | she | my <partner>) (drinks | is drunk | gets (drunk | angry | mad)) $
    - <partner> me (pego | golpeo | pateo | empujo | ahorco | estrangulo | apunalo | quemo | droga | ataco)
  unsure:
    - <partner> ... (will | going to) kill me
    - <partner> ... (hides | hid | withholds | locks up | threw away | throws away | esconde | quita) (my | mis | las) (pills | meds | medic* | insulin* | pastillas | phone | keys | money)
    - <partner> ... ((gets | get | got | is | becomes | can be) (rough | violent) | (scares | frightens | shoves | pushes | grabs | slaps | controls) me | se pone (violent* | agresiv*) | me (asusta | empuja | da miedo))
    - dont (tell | let) (him | her) | took my (passport | phone | papers) | stalking | abusive | no le (diga | digan) | no me deja (salir | ir)

other:
  sure:
    - (call | need | get) [an] (911 | ambulance) | (this is | its | having | have) (an | a medical) emergency | ^ 911 $
    - (im | i am | hes | shes) dying $ | (llame | llamen | necesito) [al | a] [una] (911 | ambulancia) | es una emergencia
    - me (muero | estoy muriendo) $ | ^ (auxilio | socorro)
  likely:
    - is dying $ | se (esta muriendo | muere)
    - (need | get | get me | necesito) [a | the | un | una | al] (doctor | nurse | help | medico | doctora | enfermera | ayuda) (now | right now | right away | asap | immediately | quick | fast | ya | ahora | ahorita | urgente | rapido)
    - help [me] [please] [,] (somethings | something is) [very | really] wrong | (somethings | something is) [very | really] wrong [,] [please] help | (ayuda | ayudenme | ayudeme) ... algo (esta | anda | va) mal
    - ^ (emergency | emergencia) $
    - (calf | pantorrilla) ... <swelling> | <swelling> ... (calf | pantorrilla) & flight | surgery | operation | vuelo | cirugia
    - anuria | anuric | hyperkalemia | (in | cardiogenic | hypovolemic | hemorrhagic) shock $ | (temp | temperature) <reads> (105-109 | 41-43 | 85-94)
  unsure:
    - ^ [please] (help | ayuda | ayudenme | ayudeme) [me] [please | now | por favor] $ | going to die | heat stroke | golpe de calor
    - (sodium | sodio) ... (100-125 | 155-180) | (potassium | potasio) ... 6-9 | (hemoglobin | hemoglobina) ... 2-6 | inr ... 6-15
    - (critical | critico) (lab | labs | result | results | value) | (lab | labs | result | results | resultado) ... (critical | critico)
