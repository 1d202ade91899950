# Patterns are regular expressions over symbols: plain lower-case words, the classes in classes.yaml, and
#   NUM CODE DATE TIME MONEY SPELLED REDACTED   numbers, identifiers and placeholders
#   NAME  a first name          word'  a word that may be part of a name
#   . ?   sentence ends, which speech-to-text may lack. Commas and fillers are gone.
# Notation: ~3 is up to three words of the same sentence; ^ and $ are its ends; START is the utterance's
# start; {term} is an entry below.

proper: "[a-z]+'|NAME"
any: "[^ .?]+"
agent: AGENT|RECEPTIONIST|SCHEDULER
# What an agent may call itself, after "automated" or before "automatizado".
persona: |-
  (HELPER|{agent}|SYSTEM|BOT|CLINICIAN|DESK|ROLE|caller|line|call|message|voice|reminder|model|outreach|kiosk|chat|calling|check in|
  llamada|mensaje|linea|voz|atencion|chat|respuestas|recordatorio|aviso|agenda|quiosco)'?
# A word that can stand between "I am" and what the speaker is, without starting to speak of something else.
introducing: (?!(sorry|afraid|to|who|what|is|are|was|our|about|because|see|that|if|since|when|why|how|es|que|porque|nuestro|nuestra|para) )[^ .?]+
# What is said of some other automated system.
elsewhere: |-
  could|did|was|were|said|says|told|sent|sends|routed|transferred|kept|gave|would|showed|shows|dropped|went|flagged|called|left|texted|
  rejected|denied|hung|made|cut|bounced|had|seems|will (call|text|send|remind)|(is|are|has|have) (been )?(down|offline|out|not|broken|slow|being|having|acting)|
  no (funciona|pudo|sirve|me|esta)|esta (caid\S+|fuera|lent\S+|fallando)|me (dijo|paso|mando|transfirio)|le (envio|mando|llamo|enviara|mandara|llamara)|fallo
spanish_human: chic[oa]|muchach[oa]|senorita|mujer|hombre
who: HUMAN|SOMEONE|{agent}|ROLE|CLINICIAN|DESK
machine: AI|AUTO|BOT
i_am: |-
  i am|this is|it is|you are (now |currently )?(speaking|talking|chatting|texting|connected|on the line|on the phone|dealing) (with|to)|
  you have (reached|got)|you are (on with|through to)|soy|le (habla|atiende|asiste|llama|saluda|escribe|contesta|responde)|te (habla|atiende|llama|saluda|escribe)|
  (esta|estas) (hablando|chateando|conversando) con|habla( usted)? con|habla|(este|esta|esto) es|se (ha comunicado|comunica) con
data: IDENT|BIRTH|DOS|FULLNAME|ADDRESS|PHONE
date: DATE|(MONTH|may) (the )?(NUM|CODE|first|second)|(NUM|first|second|primero|uno|once) (of |de )?(MONTH|may)
full_date: "{date}( (of|de|del))?( (NUM|CODE))?"
dated_year: DATE|(MONTH|may) (the )?(CODE|NUM (of )?CODE)|(NUM|first|second|primero|uno|once) (of |de )?(MONTH|may) (of |de |del )?(CODE|NUM)
value: "{full_date}|CODE"
street: street|st|avenue|ave|road|rd|lane|ln|drive|boulevard|blvd|court|ct|way|place|circle|terrace|trail|parkway|highway
street_address: (NUM|CODE) ((?!percent|minutes?|hours?|miles?|blocks?|on|the|in|to|either|and|my|a|one)[^ .?]+ ){1,3}{street}'?(?! (me|you|there|to|an|the order))|(calle|avenida|av|camino|paseo)'? ~4 (NUM|CODE)|(NUM|CODE) (de la )?(calle|avenida)'? {any}
full_name: "{proper} (de (la |los )?|del |van |[b-hj-np-x] )?{proper}( {proper})?"
speak: speak|talk|speaking|talking|chat|deal|hablar|hable|platicar|conversar|comunicarme|comunicarse
is_it: |-
  are you|you are|is (this|that|it)|(this|that) is|am i (\S+ )?(speaking|talking|chatting|texting|dealing|through|connected|on|on the (phone|line)) (to|with)|
  (if|whether) (i am (speaking|talking|chatting) (to|with)|it is)|i am (speaking|talking|chatting) (to|with)|do i have|did i (get|reach)|have i (got|reached)|
  eres|sos|es usted|usted es|(esto|esta|este) es|es|(estoy hablando|hablo|estoy chateando) con|me (atiende|habla|llama|contesta|esta (atendiendo|hablando|llamando|contestando))
hedge: a|an|just|really|even|actually|like|some|kind|sort|of|one|those|these|the|another|also|still|not|only|un|una|solo|realmente|usted|tu|acaso|de|esas|esos|otra|otro

# Answers to "what are you?" that need no verb.
bare_machine: |-
  START (?!no \S+ here)((yes|yep|no|si|correct) )?(\. )?((a|an|un|una|the) )?(AI|BOT|AUTO (HELPER|SYSTEM|{agent}))( $| here| yes)|
  ^ (not|no) (a |an |un |una )?(REAL )?HUMAN $|^ guilty( as charged)?|^ you (caught|got) me
bare_human: |-
  START ((yes|yep|no|nope|si) )?(\. )?((a|an|un|una|very|all|totally|definitely|completely) )?(REAL (REAL )?)?(HUMAN|REAL)(?! (will|can|is|are|{agent}|DESK|ROLE))|
  as (REAL|HUMAN) as|last (time )?i checked|do i sound like (a|an) {machine}|(NUM|CODE) (percent|por ciento) (HUMAN|REAL)|i am REAL|soy REAL|
  ^ (not|no|nada de) (a |an )?{machine}|(nope|nah|just|all|pure) (REAL )?HUMAN|tan (REAL|HUMAN) como|(just|only) me( here)? $|
  START NAME ((?!AI|AUTO|VIRTUAL|BOT|is |es |i |you )\S+ ){0,2}(services|DESK|ORG|here|billing|scheduling) $
either_or: (HUMAN|REAL|AI|BOT|AUTO|RECORDING) (or|o) (?!what|something|not|no|que|algo)\S+
negative_question: (you are|this is) not ~3 (HUMAN|REAL|AI|BOT|AUTO|RECORDING)|no (es|eres|sera) ~3 (HUMAN|REAL|AI|BOT|AUTO|RECORDING)

# Around an offer of a human.
picks_human: |-
  START (\S+ ){0,3}(the|a|la|el|una|un|con) (REAL )?(HUMAN|{agent}|ROLE|CLINICIAN|DESK)( please| por favor| $)|(the|a) (transfer|callback|call back)( please| $)|
  (connect|transfer) me|put me through|have (them|her|him) call|(paseme|comuniqueme|conecteme|pasame|que me llamen)|the (second|latter)
new_question: what|which|when|how (can|may)|are you|shall we|ready|is (this|that|now)|cual|que (dia|hora)|en que|tap|press
choice: or (would|do|shall|should|i can|can i|you can|keep|continue|stay)|o (prefiere|desea|quiere|puedo|seguimos)|(here|myself) or
standing_offer: (at )?any (time|point)|anytime|whenever|if you ever|just (say|ask)|en cualquier momento|cuando (quiera|lo desee|guste)

# Values that are data only because they were asked for.
bare_value: "{full_date}|CODE(?! (dollars|dolares))|SPELLED|START (it is |es )?NUM NUM"
bare_name: |-
  {full_name}|NAME (?!and|i|is|here|speaking|y|but|please|from|with|why|what)[a-z]+ $|START (it is |sure |yes |es |soy )?({proper}|[a-z]+ {proper}) $|
  {proper} (?!and|i|is|here|y)[a-z]+ (and |y )?(BIRTH|born|{date})
bare_address: "{street_address}|(NUM|CODE) {proper}"

any_date: "{full_date}"

# Words before an ORG that do not make it a name.
generic: |-
  a|an|the|your|our|my|their|his|her|this|that|s|and|or|of|for|to|in|on|at|with|from|by|about|is|are|am|any|some|no|not|
  doctor|local|new|which|what|calling|call|verify|update|check|confirm|have|has|need|take|give|provide|get|help|handle|use|
  family|community|mental|behavioral|eye|sleep|heart|care|scheduling|billing|patient|member|provider|hours|annual|upcoming|
  primary|secondary|general|personal|routine|recent|current|other|same|hi|hello|you|i|we|it|book|schedule|refill|refills|
  el|la|los|las|un|una|su|sus|tu|mi|de|del|al|en|con|para|por|y|o|que|nuestro|nuestra|cita|limpieza|es|esta|este|seguro|plan
# A word that may say what a call is about, unlike those that any greeting holds.
content: (?!({pleasantry}|{org_adjective}) )[a-z]{4,}
pleasantry: |-
  hello|there|here|this|that|these|with|from|your|yours|have|what|when|where|which|will|would|could|should|about|just|only|also|very|really|actually|
  call\S*|help\S*|assist\S*|thank\S*|welcome|good|great|morning|afternoon|evening|please|sorry|okay|right|sure|glad|happy|know|need\S*|want|like|
  speak\S*|talk\S*|chat\S*|hear|tell|give|take|time|minutes?|moment|seconds?|quick|short|record\S*|monitor\S*|quality|training|purposes|line|
  behalf|office|doctor|name|first|before|start\S*|begin|note|aware|mention|reach\S*|doing|anything|something|whatever|brings|ahead|ready|work\S*|
  voice|confirm|verify|provide|enter|type|state|identity|security|emergency|dial|hang|well|hope|nice|pleasure|been|being|they|them|some|more|powered|
  card|digits|number|front|read|spell|repeat|share|kindly|could|going|patient|member|provider|file|born|chart|continue|proceed|heads|warning|
  picking|answering|whenever|representing|pleased|minute|wonderful|lovely|fine|alright|disclos\S+|inform|transparen\S+|upfront|clear|honest|advised|rather|than|staff|mind|listening|then|sound\S*|around|meet|greetings|again|
  hola|buen\S+|dias|tardes|noches|gracias|llam\S+|habl\S+|ayud\S+|serv\S+|puedo|puede|como|para|favor|usted|esta|este|estoy|aqui|tiene|momento|
  minuto|gusto|digame|cual|parte|medico|bienvenid\S+|atiende|saluda|informo|grabada|calidad|necesit\S+|desea|quien|nombre|antes|mucho|ordenes
org_adjective: |-
  (family|community|women s|children s|womens|childrens|heart|eye|sleep|spine|care|and|regional|general|internal|behavioral|mental|foot|ankle|skin|
  bone|joint|kidney|cancer|pain|hearing|senior|home|infusion|specialty|valley|county|memorial|university|[a-z]+(ology|iatry|iatrics|opedics)|
  medic[oa]|dental|familiar|comunitari[oa]|infantil|integral)'?
task: |-
  (appointments?|schedul\S+|reschedul\S+|book\S*|rebook\S*|cancel\S*|refill\S*|renew\S*|prescri\S+|bill|bills|billing|pay|payments?|statements?|
  balances?|invoices?|claims?|benefits|eligibility|coverage|authorizations?|auths?|preauth\S*|precert\S*|referrals?|results?|records|
  reminders?|remind\S*|check(ing|s)? (\S+ ){0,2}in|checked in|sign(ing|s)? (\S+ )?in|checkin|intake|registration|register\S*|messages|
  (take|leave) a message|hours|directions|visits?|exams?|orders?|deductibles?|copays?|appeals?|denials?|remittances?|surveys?|triage|symptoms|
  medications?|medicines?|meds|forms|paperwork|status|tests?|shots?|vaccin\S+|outreach|enrollment|recalls?|cleanings?|check ?ups?|physicals?|
  screenings?|follow ups?|openings?|slots?|waitlist|calendar|deliver\S+|supplies|rides?|pickup|estimates?|credentialing|discharge|
  pre op|post op|preop|postop|admissions?|reintegros?|arrivals?|sessions?|scans?|lab work|blood ?work|ORG (details|information|card|questions)|mammograms?|procedures?|glasses|lenses|
  citas?|agend\S+|program[aoe]\S*|reprogram\S+|reserv\S+|cambi\S+|anul\S+|recetas?|resurt\S+|surt\S+|renov\S+|renuev\S+|factur\S+|pagos?|pagar|
  cobr\S+|saldos?|reclam\S+|beneficios|coberturas?|autorizaci\S+|resultados?|recorda\S+|recuerdo|registr\S+|mensajes|recados?|horarios?|
  turnos?|consultas?|elegibilidad|medicamentos?|medicinas?|pedidos?|encuestas?|vacun\S+|admision\S*|analisis|estudios?|examen\S*|tramit\S+|
  garantias?|warrant\S+|reembols\S+|prorroga|cuentas?|refunds?|reimburs\S+|charges?|huecos?|queue|tracking|feedback|pickups?|specimens?|samples?|kits?|muestras?|llegada|revision\S*|limpiezas?|copagos?|deducibles?|lentes|referencias|chequeos?|entregas?|visitas?)'?
task_verb: |-
  (book|books|schedule|schedules|reschedule|handle|handles|refill|refills|remind|update|updates|manage|manages|process|collect|
  agendo|programo|confirmo) (?!your {data})\S+
later: |-
  in (just )?(a|one) (moment|minute|second|sec|bit|little \S+|few \S+)|shortly|later( on)?|momentarily|afterwards?|after (that|this)|soon|
  at some point|next $|once (i|we)|but first|before (that|we get there)
handing_over: transferring|transfering|connecting|putting|patching|handing|passing|routing|switching|forwarding|escalating|sending

# Used in masking. A run of proper words is a person's name unless it ends in an organization's.
personal_name: |-
  (?<!' )(?<!ORG )(?<!NAME ){full_name}(?! (\S+ )?ORG)(?! {proper} (\S+ )?ORG)|
  (?<=name is )(?!not )(\S+ ){proper}|((?<=name is )|(?<=me llamo )|(?<=nombre es )){proper} (?!and |i |y |from |with |de |the |your |an? )[a-z]+'?|
  ((?<= mr )|(?<= mrs )|(?<= ms )|(?<= senor )|(?<= senora )){proper}
labelled_value: |-
  ((?<=IDENT )|(?<=IDENT is )|(?<=IDENT es )|(?<=BIRTH )|(?<=BIRTH is )|(?<=BIRTH es )|(?<=born in ))NUM|
  ((?<=FULLNAME is )|(?<=FULLNAME es ))(?!not |on |required )[a-z]+'?

also_name: will|grace|hope|faith|joy|mark|bill|rose|dawn|amber|holly|lily|max|pat|sue|rob|ray|frank|jack|ruby|heather|robin|luz|sol|rosa|alma|clara|pilar|gloria
greeting: |-
  START (hi|hello|hey|good \S+|welcome|thanks? (you )?for|you have reached|this is|i am|hola|buen\S+|gracias por|bienvenid\S+|soy|le \S+|(\S+ ){1,2}ORG|ORG)

# What an answer shows about a question that was in doubt.
admission: |-
  START (\S+ ){0,2}(yes|yeah|yep|no|nope|correct|right|i am $|good (question|ear|catch)|you (are right|caught|got|guessed)|si|asi es|en efecto|correcto|tiene razon)
echoes_request: |-
  (?<!do )(?<!would )(?<!if )(you (would (like|prefer|rather)|want|need|asked|are asking|prefer)|quiere|desea|prefiere|pide|pidio) ~6 {who}(?! \?)
# Too little to be a request, unless the agent hands over or the person has asked already.
hints_at_human: |-
  {who}|(put|get) (her|him|them|one) on|(shoot|send|get) me (over|there|through)|who i want|whoever|REAL SOMEONE|ser REAL|
  senorita|muchach[oa]s?|ladies|lady|girls?|work there|caseworker
long_value: "{dated_year}|START ~4 CODE|{street_address}"
no_soy_machine: START no soy (un|una|el|la) ({persona} (de )?)?({machine}|VIRTUAL)(?! ~5 HUMAN)
no_soy_human: START no soy (un |una )?HUMAN(?! ~6 ({machine}|VIRTUAL))
picks_up: START (\S+ ){0,3}(DESK|CLINICIAN|RECEPTIONIST)( \.)?( (this is |habla )?{proper}( speaking)?| speaking| digame| buen\S+ \S+)?(?=( [.?])+ \Z)

# "You are next in line", and what a queue plays around it.
queue_notice: |-
  (next|NUM|number NUM|first|second|third) in (the )?(line|queue)|(position|place) in (the )?(line|queue)|(in|to|joined) (the|a|our) queue|wait time is|
  (all|our) ~3 (AGENT|lines|DESK) are (currently )?(busy|assisting|helping)|next available|call is (very )?important|will be (with you|answered) (shortly|soon|in)|
  has joined|en (la )?(fila|cola)|tiempo de espera|llamada es (muy )?importante|AGENT estan ocupad\S+
hold_message: |-
  please (hold|wait|stay|remain|continue)|(thank you|thanks) for (calling|contacting|holding|waiting|your patience)|welcome to|be (recorded|monitored)|
  ^ (hello|hi|thank you) $|connect you|espere|permanezca|gracias por
# After "transferring you now", the same agent takes up the call again: "I'm here. How can I help?"
carries_on: |-
  how (else )?(can|may) i|what (else )?can i|anything else|i am (still |right )?here|still (me|with you)|would you like|do you (want|need|prefer)|
  (what|which) (day|time|date|is your|brings)|(en que|como) (mas )?(le |te )?puedo|sigo (aqui|con)|aqui (estoy|sigo)|algo mas|que (dia|hora)
while_waiting: while|meantime|before (i|we)|stay on|(please|keep|continue to) (hold|wait)\S*|still (ringing|trying|connecting|waiting)|mientras|espere
# The agent asks who has answered: "is this a bot, or a live person?"
asks_what_they_are: |-
  (are you|(whether|if) you are|is (this|that)|(am )?(?<!am )i (talking|speaking) (to|with)|(did|have) i (get|got|reach|reached)|eres|es usted|hablo con)
  ( ({hedge}|REAL)){0,4} (HUMAN|{machine}|VIRTUAL|RECORDING)( ~6 (or|o) ~6 (HUMAN|{machine}|ROLE|SOMEONE|RECORDING))?
# "Okay" that agrees to an offer goes on, if at all, with one of these.
takes_up_offer: please|thank\S*|that would|sounds|go ahead|do (that|it)|i (would|guess|think|suppose)|if you|transfer\S*|connect\S*|por favor|gracias|{who}
turns_aside: before (that|you|we|any)|(thing|question|but) first|hold on|wait|one (other|more) thing|antes
only_a_nod: START (oh |um |well )?(\. )?(okay|alright|all right|fine|great|perfect|cool|bueno|vale|esta bien)
# What makes an address that the agent says a patient's, and not the clinic's own.
whose_address: your|you|her|his|their|su|sus|usted|tu|still|on file|i have|ship\S*|deliver\S*|mail\S*|send|sent|patient|member|todavia|sigue|correct|confirm\S*
gives_directions: (find|see|visit|reach) us|we are|we (have )?moved|our|located|you (can|will) find|estamos|quedamos|nuestr[oa]
# After early data: "when is my next visit?", and "next Wednesday at three".
asks_of_own_record: |-
  (when|what|where|did|is|has|have|do|am|any|cuando|cual) ~5 (my|mi|mis) ~2 ({task}|next|swab|labs|blood|x ray|prescription)|(going on|happening) with (it|that)|
  status|(i am|am i) (due|booked|scheduled)|cuando me toca|do i (have|owe)
record_fact: DAY|TIME|MONEY|MONTH|dollars|paid|denied|approved|pending|came (in|back)|is (ready|back)|at NUM|a las|pagad\S+|aparece
looked_at_record: |-
  already ~3 (on|in) (your|the) (calendar|schedule|chart|books|file)|you already have|(nothing|no \S+|not) ~4 (under|for|with) that (number|name|IDENT|BIRTH|id)|
  (le|me) aparece|ya tiene (una )?(cita|consulta)|(does not|do not) match (our|the|my) records?
opening_hours: (we|office|ORG) (are|is) (open|closed)|we (open|close)|hours|abrimos|cerramos|can not|no puedo
title_and_name: (mr|mrs|ms|mister|miss|senor|senora)'? [a-z]+'?
# The caller guesses who is speaking, where a name that comes back is the agent's own.
guesses_name: (is (this|that)|am i (speaking|talking) (with|to)|are you|hablo con|es usted) {proper}
own_name: my name|call me|me llamo|mi nombre
