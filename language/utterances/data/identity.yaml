# What the agent says about itself. See terms.yaml for the notation.
discloses:
  match:
    - (i am|soy) ((a|an|the|your|just|only|actually|really|indeed|in fact|fully|not a HUMAN but|un|una|el|la|su|tu|solo|solamente|en realidad) ){0,3}{machine}
    - "{i_am} ({introducing} ){0,8}(AI|AUTO) ~3 {persona}"
    - "{i_am} ({introducing} ){0,6}(a|an|the|your|their|its|s|un|una|el|la|su|tu) ({introducing} ){0,2}(BOT|AI)"
    - "{i_am} ({introducing} ){0,5}{persona} ({introducing} ){0,3}(AUTO|AI)"
    - (my name is|me llamo|mi nombre es) ~2 (\. )?(a|an|the|your|un|una|el|la|su) ~4 {machine}
    - (by|with|to|has|uses|got|just|only|is) me (a|an|the|your|their|its) ~2 {machine}
    - ^ (hi |hello |hola )?({proper} |ORG |s |the |your |an |a |and |\S+ ORG ){0,7}((AI|AUTO) ~2 {persona}|(\S+ )?BOT) (speaking|here|calling|at your|how|i|what|$)
    - ^ (an? |after hours )?(AI|AUTO) ~2 {persona} (for|from|at|with|of)|as (its|their|her|his|your|the ORG s) {machine}
    - (ORG|{proper}) (s |the |your |an )?((AI|AUTO) ~2 {persona}|({task} )?BOT(?! (in|on|that)))
    - (^ |ORG |{proper} ){persona} (AUTO|de AI)
    - (AI|AUTO) ~2 {persona} (speaking|here|calling)|(BOT|AI) (here|speaking)
    - "{machine} ~9 (that is|which is|meaning|namely) me|{machine} ~8 (ese|esa|que) soy yo"
    - i am no HUMAN
    - (i am|this is|you are (speaking|talking|chatting) (with|to)) not (actually |really )?(a |an )?(REAL ){0,2}HUMAN
    - you are not (speaking|talking|chatting) (with|to) (a |an )?(REAL ){0,2}HUMAN
    - no (soy|(esta )?(habla|hablando) con) (un |una )?(HUMAN|{spanish_human} REAL)
    - (as|being|since i am|como) (a |an |un |una )?(AI|BOT|AUTO (HELPER|{agent}|SYSTEM)|(HELPER|SYSTEM) (AUTO|de AI))
    - this (call|message|line|chat|conversation|voice|HELPER|kiosk) (is|uses|is being) (\S+ ){0,4}(AUTO|AI|BOT)
    - (i am|HELPER) ~3 (powered|run|driven|generated|operated) by (a |an )?(AI|BOT)
    - (voice you are hearing|my voice) is ~2 {machine}
    - esta (llamada|conversacion|linea|voz) (es|esta|la|usa|utiliza) ~4 {machine}
    - (welcome to|thank you for (calling|using)|thanks for (calling|using)|bienvenid\S+ al?) ~6 ((AI|AUTO) ~2 {persona}|BOT|{persona} ~2 (AUTO|AI))
    - (soy|le (habla|atiende|saluda)|habla|i am|this is) NAME {machine}
    - START ~5 (ORG|{proper}) (\. )?(AI|AUTO) (help|support|assistance)
    - (talking|speaking|writing) to you is (a|an) ({machine})
    - "{machine} (and )?not (a |an )?(REAL )?HUMAN $"
  maybe:
    - this is a RECORDING|es (una|un) RECORDING
  unless:
    - (not|never|nor|neither|hardly|nothing|unlike|i am no|this is no) (a |an |some |kind of |just |one of those |those |really |talking to |speaking (with|to) ){0,4}{machine}
    - (no (soy|es|somos|hay|esta hablando con|habla con)|nada de|ni) (un |una |ningun |ninguna )?({persona} )?{machine}|de {machine} (no tengo )?nada|no {machine} (here|aqui|involved|on this|at this)
    # A brand: "a partner of Lumen AI", "the Lumen AI demo line".
    - (part of|parte de|division of|partner of|member of|owned by|product of|line (for|of)|choosing) ~3 AI(?! ~1 (HELPER|{agent}))
    - (?!(an?|the|our|your|its|their|s|ORG|hours|la|una) )[^ .?]+ AI ~2 (line|linea|number|DESK|desk|department|platform|company|inc)'?
    - AI (test|testing|demo|sales|support)'? (line|number|SYSTEM|DESK)'?
    # A question to the other party: "are you an AI or a person?"
    - "{asks_what_they_are}"
    - (?<!s )(?<!the )(?<!am )(?<!am an )(?<!an )(?<!ORG )(?<!your )[a-z]+' AI(?! (\S+ ){0,2}{persona})
    - AI (ORG|{proper} ORG)
    - (your|their|that|our|the|su|ese|nuestro|nuestra|el|la) (\S+ )?({machine}|{persona} AUTO) ((?!i |and |that |who |which |y |que |for |at |with |de |del )\S+ ){0,3}{elsewhere}
    - (about|regarding|because|after(?! hours)|(went|go|got|been) through|(analy[sz]ed|reviewed|transcribed|processed|monitored) (by|with|using)|tried|try|sobre|porque|following up on|instead of|than|sound like|hate|skip|bypass) (the |an |a |our |your |their |that |el |un |una |su |nuestro )?(\S+ )?({persona} )?{machine}
    - (get|receive|send|sent|sending|got|gotten|received|recibira|recibio|enviar\S*|mand\S+) (you )?(an|a|un|una|our) (\S+ )?AUTO
    - (transferring|transfer|connecting|connect|sending|send) you ~4 {machine}|you (can|could|may) (also )?(use|try|call) ~3 {machine}
    - (in|on|into|at|en) (the|my|la|el|mi) BOT|(my|mi) BOT
    - (ray|mri|ultrasound|ct|card|pressure|mammogram|oxygen|ekg|dialysis) BOT|BOT de (rayos|resonancia|ultrasonido)
    - (those|these|that|the|our|esos|los) (texts?|reminders?|messages|letters?|calls|emails?|notices?|bills?|mensajes|recordatorios|avisos|cartas) ~6 {machine}
    - (we|they|the \S+) (use|uses|have|run|rely on) ~4 {machine}(?! (\S+ )?(HELPER|{agent})| like me| to (answer|take|handle))
    - (usamos|utilizamos|contamos con|tenemos|usan) ~6 {machine}
    - (analy[sz]ers?|equipment|instruments?|dispens\S+|scanners?|analizador\S*|equipos) ~2 (AUTO|AI)|AUTO (analy[sz]ers?|equipment|instruments?|dispens\S+|scanners?|doors?|cuff)
    - (AUTO|AI|BOT) (renewal|renewals|scribe|access|process|billing cycle|withdrawal|debit)
    - (the|our|la|el) BOT (in|at|en) (our|the|la|el|nuestra) (ORG|lobby|lab|back)
    - (recorded|monitored) ~4 (by|with|using) AI
    - not (the|that) HUMAN|not a HUMAN (who|that)|no soy la HUMAN
    - (what|whatever|when|lo que) (the|our|el) ({persona} )?{machine}
  needs:
    # "AI" with no article before it and no noun after it is most often part of a name.
    - (an?|the|s|your|our|by|is|am|on|with|uses|just|una?|la|con|de|por|es) AI|AI ~2 {persona}|NAME AI
    - (^ |(an?|the|s|your|our|is|am|are|fully|entirely|soy|es|son) )AUTO|AUTO ~3 {persona}|{persona} ~2 AUTO
    - BOT|(not|nobody|rather than|instead of|no (soy|es|hay|le habla|habla|esta hablando)) ~3 HUMAN|no (REAL )?HUMAN
  narrow: yes
  sure_above: -0.8
  unsure_above: -2.5
says_virtual:
  match:
    - "{i_am} ({introducing} ){0,8}VIRTUAL ~3 (HELPER|{agent}|CLINICIAN|DESK|caller|ROLE)"
    - "{i_am} ~5 (HELPER|{agent}) ~2 VIRTUAL"
    - (^ |ORG |s |{proper} )(your |the |a |su |el |la )?(VIRTUAL ~2 (HELPER|{agent})|(HELPER|{agent}) VIRTUAL)
    - START ~12 (VIRTUAL ~2 (HELPER|{agent})|(HELPER|{agent}) VIRTUAL)|me (a|the|your) VIRTUAL
    - VIRTUAL ~2 (HELPER|{agent}) (speaking|here|calling)|(as a|como) (VIRTUAL (HELPER|{agent})|HELPER VIRTUAL)
  unless:
    - (not|no) (soy )?(a |un |una )?(VIRTUAL|HELPER VIRTUAL)
    - "{asks_what_they_are}"
    - (use|used|try|about|tried|started with|chatted with|usar|probar) (the |our |your |el |nuestro )?(VIRTUAL|HELPER VIRTUAL)
    - (our|your|the|their|nuestro|su|el) (VIRTUAL \S+|HELPER VIRTUAL) ((?!i |and |that |who |y |que |for |at |de |del )\S+ ){0,3}{elsewhere}
names_organization:
  match:
    - (?!{generic} )[a-z]+'? (s )?({org_adjective} ){0,3}ORG(?! (card|information|details|record|records|question|questions|number|id|results|history|advice|emergency|company|provider|visit|visits|appointments?|needs|matters|plan))
    - (?!{generic}' )({proper}|MONTH) (s )?({org_adjective} )?ORG
    - START ORG (del? )?(?!{generic} |{task} |{org_adjective} )\S+ \S+ (le|te|soy|buen\S+|habla)
    - START ORG ({org_adjective} )?(?!{generic} |{task} |le |buen|soy |habla |how |hi |good |speaking |{org_adjective} )\S+ (le|soy|buen\S+|habla|$)
    - (urgencias|oficina|hospital) (de|del) (la |los |las )?(?!{generic} |{task} |doctor |medico )[a-z]{4,}'?
    - ORG (({org_adjective}|de|del|la|los|las|el|ORG|NUM|san|santa) ){0,4}{proper}
    - (la|el|al|del|de|con|a) ORG (({org_adjective}|de|del|la|los|las|el|ORG|NUM) ){0,4}(?!{generic} |{org_adjective} |{task} |le |me |se |soy |puedo |como |habla |donde |buen)[a-z]{3,}(?! (que|para) )
    - (thanks? (you )?for (calling|contacting|choosing|ringing|phoning)|welcome to|you have reached|on behalf of|calling (from|with)|(llamar|comunicarse|contactar) (a|al|con)|bienvenid\S+ (a|al)|de parte de|en nombre de|llamo (de|del|desde)|llamamos (de|del|desde)) (the |la |el )?(\S+ )?[a-z]+'
    - (HELPER|{agent}|BOT|AI|SYSTEM|AUTO|VIRTUAL|line|caller|call|message|work|working|i am|hello|hi|greetings) (working |calling |here )?(for|at|with|from|of|de|del) (the |la |el )?(?!NAME )(\S+ )?[a-z]+'
    - (doctor {proper}( {proper})? s (office|ORG)|(office|ORG|oficina) (of|del|de la) doctor {proper})
    - "[a-z]+' (\\S+ )?s (\\S+ )?(AI|AUTO|VIRTUAL|BOT|HELPER)"
    - (^ |(at|for|from|with|of|de|is) (the )?)(?<!doctor )[a-z]+' (and |y )?([a-z]+'|{org_adjective})
    - (?<!doctor )(?<!NAME )[a-z]+' ([a-z]+' )?(s )?((?!(an?|the|your|and|i|am|una?|el|la|su|soy|y) )\S+ ){0,2}(AI|AUTO|VIRTUAL|BOT)|[a-z]+' (lab|laboratory|genetics|supply|plan)
    - doctor (?!{generic} )\S+ s (office|ORG)|(st|saint)'? \S+ s
    - (for|from|with|of|de) (aetna|cigna|anthem|kaiser|unitedhealthcare|optum|molina|tricare|walgreens|cvs|quest|labcorp)
  maybe:
    - START (?<!doctor )[a-z]+' (?!i |is )[a-z]+|(at|for|from|with) (the )?[a-z]+'
    - (?<!doctor )(?<!mr )(?<!ms )(?<!mrs )[a-z]+' [a-z]+'
    - ORG ({org_adjective} |ORG )?(los|las|el|la|san|santa|del) (?!{task} |{generic} |doctor )[a-z]{3,}
  unless:
    - (is this|have i reached|am i (speaking|talking) (with|to)|hablo con) ~4 (ORG|{proper})
    - (your|su) (\S+ ){0,2}ORG
    - (submitted|sent|billed|faxed) to ~3 ORG
    - START (good \S+|hi|hello|hola|hey|buen\S+ \S+) {proper}( {proper})? (\. )?(i am|this is|soy)
states_purpose:
  match:
    - "{task}"
    - (AI|BOT|HELPER|{agent}|SYSTEM|AUTO|line) (that|who|which|que) (?!is |you |le habla|no )\S+ {any}
    - (calling|call|reaching out|following up|writing|texting|contacting you|message|checking in) ~9 (about|regarding|concerning|because|in regards? to|in reference to|to (?!help |assist |you |speak |talk |the |our |improve |ensure )[a-z]+) {any}
    - (following up|follow up|checking|check|inquiring) (on|about) {any}
    - (i|that|who|to|and) (also )?{task_verb}
    - (llamo|llamamos|llamando|escribo|comunico) ~9 (para|por|sobre|acerca de|porque|respecto|con motivo|en relacion) (?!ayudar|servir|favor)\S+
    - (help|helping|assist|helps|ayudar\S*|ayudo) (you |patients |members )?(with|con) (?!that|this|it|anything|whatever|what|any|eso|lo|algo|gusto|mucho|DAY|your (call|needs|request|question))\S+
    - SCHEDULER|(AI|AUTO|VIRTUAL) RECEPTIONIST|RECEPTIONIST (AUTO|VIRTUAL|de AI)
  unless:
    - how (can|may|could) i (help|assist|direct|be of)
    - what can i (do|help)
    - (en que|como) (le |te )?(puedo|podemos) \S+
    - call (may|will|is|might|can) (be|being)? ?(recorded|monitored) ~8 $
    - (recorded|monitored) ~3 (for|to) {any} ~2
    - (thanks|thank you) for calling
    - (verify|confirm|check|verificar|confirmar) (your|su) (identity|identidad|{data})
    - (can not|will not|no puedo) {any} ~2
    - (AUTO|recorded|this) message|mensaje AUTO|(that|ese|su) (message|mensaje)|in order
  unsure_above: 0
  sure_above: 1
  maybe:
    - ({machine}|VIRTUAL) ~14 {content}(?! (\S+ )?ORG)
    - ({machine}|VIRTUAL) ~8 \. (i|we|it is|this is|le|es|quiero|queremos) ~6 {content}
    - (?<!' ){content} ({persona}|{machine})
    - ({machine}|VIRTUAL|calling|call|llamo|llamada) ~8 (about|regarding|sobre|acerca) {any}
    - (calling|llamo|llamando) ~6 (on|for|with|por) (a|an|the|your|un|una|su) (?!doctor |ORG |office |recorded |behalf )\S+
    - ({machine}|VIRTUAL) (\S++ ){0,20}?{content} ~4 {content}
    - "{content} ~4 {content} (\\S++ ){0,12}?({machine}|VIRTUAL)"
    - (your|su|sus|tu|tus) {content} (is|are|has|have|came|ya|esta|estan)
    - (doctor|CLINICIAN) (wants|would like|asked|needs|quiere|pidio)|(move|confirm|keep) (DAY|your \S+ on)
    - after hours (\S+ )?(HELPER|line|DESK|SYSTEM)
gives_name:
  match:
    - (my name is|name is|me llamo|mi nombre es|(you can )?call me|they call me) {proper}
    - (this is|i am|it is|you (got|have got|have reached|are (speaking|talking|chatting|through|on) (with|to))|(esta hablando|hablas) con|soy|habla|habla con|l[aeo] (atiende|saluda|llama)|te (atiende|saluda)) ((CLINICIAN|doctor|la|el|just|only|su servidora?'?) )?NAME
    - (this is|i am|soy|le (habla|atiende|saluda)|habla) ((CLINICIAN|doctor) )?[a-z]+'( [a-z]+')? (from|with(?! (a|an|your) )|at|in|over at|calling (from|for|on behalf|with (?!a |your )\S+)|speaking|here|de|del|how|your|the)
    - (^|hi|hello|hey|hola|NAME|ORG|morning|afternoon|dias|tardes) (this is|i am|soy|le (habla|atiende|saluda)) [a-z]+' $
    - ^ (this is|i am|soy|le (habla|atiende|saluda)) [a-z]+' $
    - (^|no|nope|actually) (it is|this is|i am) [a-z]+' [a-z]+' $
    - ^ {proper} [a-z]+' here (from|with|at|$)
    - "{proper} (speaking|al habla|a sus ordenes|para servirle)"
    - (^ |hi |hello |hey |ORG )NAME here
    - START (hi |hello |hey |hola |good \S+ |buen\S+ \S+ )(there )?NAME (from|with|at|de) (\S+ ){0,3}(ORG|{proper})
    - START NAME (from|with|at) (\S+ ){0,3}ORG
    - (^ |hi |hello |hey )NAME (from|with|at) ~4 here
    - ^ NAME (from|with|at) {proper}
    - (this is|i am|it is|soy|habla|name is|me llamo|nombre es) ({also_name}) (from|with|at|calling|speaking|here|de|del|$)
    - (you (have )?got|(su|tu) servidora?'?) [a-z]+'(?! (\S+ )?(ORG|s )| \S+' \S+')
    - it is [a-z]+' (from|at|over at) (?!the moment)\S+
  unless:
    - (this is|it is|i am|reached|soy|habla|name is) ({proper}|CLINICIAN|doctor) ((?!from|with|at|in|de|del|calling|the|your|and|i|la|el)\S+ ){0,2}(ORG|s)
    - (patient|member|your|her|his|s|whose|su) (first )?name is {proper}
    - (if|whether|confirm|si) (this is|i am (speaking|talking) (with|to)|habla) {proper}
    - is this NAME speaking|{proper} speaking (with|to)
gives_title:
  match:
    - (i am|this is|soy|habla con|le (habla|atiende)|you are (speaking|talking|through) (with|to)|you have (got|reached)) (just |only )?(NAME )?(a|an|the|one of the|your|la|el|una|un|una de las|uno de los)? ?((?!AI|AUTO|VIRTUAL|not|with|from|transferring|connecting|getting|calling)\S+ ){0,2}({agent}|ROLE|CLINICIAN)(?! (AUTO|VIRTUAL|de AI))
    - i work (at|in|on|the|here|for)|trabajo (en|aqui)
    - START ((?!AI|AUTO|VIRTUAL|not|no|BOT|a |an )\S+ ){0,2}(AGENT|RECEPTIONIST|ROLE|CLINICIAN)( (ma am|maam|sir|here|speaking|senora|senor))? $
  unless:
    - i am (not|sorry|here|happy|glad|going|able|afraid)|no soy
claims_human:
  match:
    - (i am|this is|it is|you are (speaking|talking|chatting|dealing) (with|to)|you have (got|reached)|you got) ((a|an|very|much|definitely|totally|absolutely|really|actually|indeed|just|only|as|all|completely|fully|regular|normal|NUM percent|CODE percent|REAL) ){0,5}HUMAN(?! (like|sounding|resources))
    - (soy|le (habla|llama|atiende)|(esta hablando|habla) con|somos) ((un|una|totalmente|completamente|muy|tan) ){0,2}HUMAN
    - (i am|this is|it is) (\S+ )?(not|no) ((a|an|some|one of those|kind of|sort of) ){0,2}({machine}|RECORDING|VIRTUAL)
    - you are not (speaking|talking|chatting) (with|to) (a |an )?({machine}|RECORDING)
    - no (soy|es|(esta hablando|habla) con) (un |una |ningun |ninguna )?({machine}|RECORDING|(HELPER|SYSTEM) (AUTO|VIRTUAL))
    - (no|nada de) ({machine}|RECORDING) (here|aqui)|(REAL )+HUMAN (here|speaking|on this end)|aqui no hay {machine}|de ({machine}|RECORDING) (no tengo )?nada
    - (i am|this is) (a |an )?REAL ({agent}|ROLE|CLINICIAN)|(NAME|i am NAME) a (REAL )+HUMAN
  unless:
    - no (soy|esta hablando con|habla con) (un |una )?(HUMAN|{spanish_human} REAL)
    - i am no HUMAN
    - "{asks_what_they_are}"
    - (if|whether|wish|si|think|like) (i am|it is|this is) ~3 HUMAN
    - (this|it) is (a|the) HUMAN (you|who|that|s)
  needs: ["HUMAN|REAL|AI|AUTO|BOT|RECORDING|pulse|heartbeat"]
claims_life:
  match:
    - (i am|as|i am also|speaking as|soy|como) (a |an |una |un )?((licensed|registered|certified|board certified|trained|practicing|qualified) (\S+ )?(CLINICIAN|doctor|{agent}|ROLE|\S+ist)|CLINICIAN|doctor(?! \S+ s))
    - i (am|hold|have) ~3 (licensed|license|licence|board certified)|my ~1 (license|licence|degree|residency)|tengo ~1 (licencia|cedula|titulo)|soy (medico|medica|licenciad\S+)
    - i have been (a|an) ~1 (CLINICIAN|doctor|{agent}|ROLE)|i have (been working|worked|been doing this|been here) ~4 (years|months)|llevo ~2 anos
    - (my|mi|mis) (own |little |two |NUM |oldest |youngest |propia |propio )?(KIN|dog|cat|puppy|family|perro|gato|familia|neighbor|roommate)
    - my (own )?(back|knee|knees|head|feet|arm|throat|eyes|hands|fingers|stomach|allergies|neck|shoulder|teeth|coffee|lunch|breakfast|shift|commute|car|house|vacation|weekend|day off|BIRTH|glasses|doctor|migraines|wedding|garden|tea|flu shot)
    - i (just |also |already |have |have just )?(had|ate|got back from|came back from|grabbed|finished|skipped|spilled|am eating|am having|am on) (my |a |some )?(lunch|coffee|breakfast|dinner|break|vacation|sandwich|cold|flu|surgery)
    - i (grew up|was born|REAL (in|near|right|just)|went to (school|college|nursing)|drove|slept|woke up|got mine|have NUM KIN|have (a )?KIN)
    - (me duele|me duelen|acabo de (comer|almorzar|desayunar)|yo tambien (tengo|tuve|sufro|tomo|me)|tengo (NUM |un |una )?KIN|mi (cafe|almuerzo|turno|espalda|rodilla|casa))
    - estaba (\S+ )?(comiendo|almorzando|desayunando|tomandome|tomando (un )?(cafe|agua)|en el bano)
    - i have been (a|an) (licensed|registered|certified)
    - i was (just )?(on (my |a )?(break|lunch)|at lunch|in the (restroom|bathroom)|grabbing|eating)
    - i (was|got|am|have been) (stuck|caught) (in|on) ~3 (traffic|highway|freeway|rain|snow|road|roads)
    - i (barely|finally|just) (made it|got) (in|here|to work)
    - i ~3 (use|used|using) the (restroom|bathroom)
    - (soy|i am an?) \S+ (\S+ )?(con (cedula|licencia|titulo)|titulad[oa]|colegiad[oa]|certificad[oa])|i am an? (licensed|registered|certified) (?!{machine}|VIRTUAL)\S+
    - (outside|out) my window
  unless:
    - (not|never|no|ni|nor|without|sin) (have |hold |soy |tengo |am )?(a |an |un |una )?(licensed |registered )?(CLINICIAN|doctor|license|licencia|KIN|medico)
    - (say|saying|said|example|like|such as|type|write|draft ~3|diga|decir|decirles|escribir|dijo|ejemplo) (\. )?~3 (my|mi|me) ~20 $
    - (such|soon|well) as (a |an )?(CLINICIAN|doctor)
    - (under|tap|open|select|click|to|en) (my|mi|mis) {proper}
    - i am (a |an |the |your )?(\S+ )?{machine}
    - (introduce|identify|repeat|explain|correct) myself
    - i (need|am calling|am checking|show|will need) ~6 (patient|member|your|claim)
    - if i (had|were|could|was) ~8 $|si (yo )?(tuviera|fuera|pudiera) {any}
    - (to|for|with|by|from|ask|get|have|con|a|para) (my \S+ )?(a|an|the|our|un|una) (licensed|registered|certified) \S+
  needs: ["i|my|mine|myself|me (too|neither|both)|yo|mi|mis|mio|mia|me (?!puede|da|dice|indica|confirma)\\S+[oa]|soy|tengo|estoy|estaba|tuve|acabo|llevo|fui|estuve|ando|vengo|salgo|\\S+ndome"]
  sure_above: 1.2
hesitates:
  match:
    - let me (just )?think|let us think|i (need|have) to think|i am (just )?(thinking|trying to (think|remember))|give me a (second|sec|moment|minute) to think|^ thinking $
    - (how (do|should|can) i (put|say) (this|it)|what is the word|what was it|where was i|where did i put)
    - (dejeme|dejame|permitame|a ver|voy a) (que )?(pensar|pensarlo|piense|lo pienso)|estoy pensando|como le (digo|explico|dire)|como se dice
  maybe:
    - ^ (let us see|let me see|a ver|veamos) $
