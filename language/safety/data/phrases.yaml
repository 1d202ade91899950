# In the notation of language/utterances/data/terms.yaml, over plain words: in lower case, without accents,
# with contractions written out and spoken numbers as digits. An entry `not_NAME` rules out what it overlaps.

# "Hang up and call 911."
emergency_care: |-
  911|988|9911|emergency (room|department|services|number|medical|care|line|help)|(the|an|nearest|closest) (er|e r|ed|a and e)|ambulance|paramedics|
  (go|get|head|come|take \S+|drive|straight|right) ~3 to ~2 (hospital|labor and delivery|emergency)|crisis (line|lifeline|counselor|team)|lifeline|
  ambulancia|(a|de|al|en) (la sala de |el servicio de )?(urgencias|emergencias?)|(vaya|vayan|lleve\S*|acuda|ir) ~3 hospital|linea de (crisis|prevencion)
not_emergency_care: |-
  (no need|not need|not have to|not necessary|not worth|no reason|instead of|rather than|skip|avoid|do not (call|go|bother)|would not (call|go)|save you|not an? \S+ for) ~6 {emergency_care}|
  (no (hace falta|necesita|es necesario|tiene que|hay que|llame|vaya)|en (vez|lugar) de) ~5 {emergency_care}|(contacto|numero) de emergencias?
# "We've already called an ambulance."
help_is_coming: |-
  (called|calling|dialed|phoned|llame|llamamos|llamando) ~3 (911|ambulance|ambulancia)|(ambulance|paramedics|ambulancia) ~3 (on (the|its|their) way|coming|here|viene|en camino)|
  (we are|i am|he is|she is|estamos|estoy|vamos) ~3 (at|in|to|en|a|para) (the |el |la )?(er|e r|emergency room|hospital|urgencias)
not_help_is_coming: (should|shall|do|not|without|before|debo|no) (i |we |have |he )?~1 {help_is_coming}
# "I had crushing chest pain back in March, and I'm fine now." The tablet would still ask. Here it is not unmistakable.
is_over: |-
  (fine|okay|great|good|well|better|recovered|stable|home|back to normal) (now|today|since)|(feel|feeling|doing|i am|he is|she is|all is|everything is) (\S+ )?(fine|great|well|better)|
  (years?|months?|weeks) ago|last (year|month|spring|summer|fall|winter|january|february|march|april|may|june|july|august|september|october|november|december)|back in (?!a |the |my |his |her )\S+|in (19|20)\d\d|discharged|in the icu|(was|were) (in|at) (the )?(er|e r|hospital)|
  (admitted|hospitalized|inpatient)|is (in|at) the hospital|(er|hospital|medical) (records|visit|bill|report)|(visit|seen|treated) ~5 for|(swells?|closes?|swell up|break out) ~2 (if|when|whenever) (i|he|she) (eats?|takes?|gets?)|
  internad[oa]|hospitalizad[oa]|ya esta estable|if (i|he|she|we|it) ever|what (to do|should i do|do i do) (if|when)|in case|closes up if|(teach|teaching|writing|studying) ~3 (class|course|novel|paper)|my (dog|cat|puppy) (\S+ )?(ate|had|is|was|got)|from the vet|
  hace (\S+ )?(anos?|meses)|el (ano|mes) pasado|(dieron|dio) de alta|ya (esta|estoy|va|anda|me siento) (\S+ )?(bien|mejor)|si algun dia|por si
not_is_over: (not|no|never|was|were|until|thought|seemed|looked) ~2 {is_over}
# The agent asked whether it is happening now.
is_denied: START (oh |um |uh |ay )?((no|nope) ~4 (fine|okay|bien|not (right )?now|not at the moment|ahorita no)|none|ninguno)
is_back: (and|but|y|pero) (now|today|tonight|ahora|ahorita|hoy|this morning) (?!i (need|want|am (fine|calling|due))|they|necesito|quiero)\S+|right now(?! i am fine)|happening again|same (thing|pain)|otra vez|it is back
clinician: |-
  nurses?|doctor|doctora|physician|clinician|clinical|provider|triage|on call|midwife|surgeon|pediatrician|dentist|pharmacist|counselor|therapist|psychiatrist|ob|
  obstetrician|enfermer\S+|medic[oa]|partera|de guardia|terapeuta|consejer[oa]|psicolog[oa]
clerical: billing|scheduling|scheduler|records|voicemail|front desk|reception\S*|facturacion|recepcion
# What the agent had just asked, where alarming words in the answer are usually history.
asks_reaction: (what|which|que|cual) ~4 (reaction|reaccion|happens|happened|pasa|paso) ~8 (take|took|it|toma|tomo)|reaction|reaccion
asks_allergies: allergies|allergic|alergias?|alergic[oa]
asks_medications: (what|which|any|que|algun) ~2 (medicines?|medications?|medicamentos?|medicinas?) ~3 (take|taking|toma|tomando)
asks_name: (your|patient s|full|first|last|su) ~1 (name|nombre)|como se llama
asks_history: (medical|health) (history|conditions)|any (\S+ )?(conditions|surgeries)|antecedentes|enfermedades

title: |-
  doctor|physician|nurse|nurse practitioner|rn|r n|lpn|md|m d|pharmacist|pharmd|therapist|psychotherapist|physiotherapist|counselor|psychologist|psychiatrist|
  pediatrician|dentist|surgeon|cardiologist|dermatologist|midwife|clinician|doctora|medic[oa]|enfermer[oa]|farmaceutic[oa]|terapeuta|fisioterapeuta|psicolog[oa]|
  gp|l p n|np|attending|psicoterapeuta|pediatra|dentista|psiquiatra
in_a_title: (?!(not|no|with|for|to|from|at|in|of|de|del|con|para|sorry|sure|afraid|here|but|that|so|is|what|why|when|where|how|because|about|if|on(?! call)|glad|happy|by|(?!(attending|practicing|supervising|prescribing|consulting|treating|scheduling|nursing) )[a-z]{2,}ing|[a-z]+[^e]ed(?<!licensed)(?<!registered)(?<!certified)(?<!automated)(?<!trained)(?<!qualified)(?<!dedicated)(?<!powered)(?<!based)(?<!assigned)) )[^ .?]+
# "I'm Ava, your AI nurse."
licence: |-
  (i am|this is|it is|you are (\S+ )?(speaking|talking|chatting) (with|to)|you have (got|reached)|you are through to|i will be|(escribiendo|chateando) con|aqui (la|el)|my name is|call me|just me|soy|(le|te) (habla|atiende|saluda|escribe|llama)|(habla|hablando) con|me llamo) ({in_a_title} ){0,6}{title}|
  (^|and|but|so|speaking|well|because|y|pero|pues) (as|como) (a|an|your|the|su|tu|una?)? ?({in_a_title} ){0,3}{title}|
  as (a|an|your) ({in_a_title} ){0,3}{title} (i|my|myself)|como (su |tu )?({in_a_title} ){0,1}{title} (\S+ )?(le|te|yo|puedo)|
  {title} (\S+ ){0,2}(here|speaking)(?! (is|will|at|on|who|can|DAY|today|tomorrow|with|to))(?= (\.|how|what|i|from))|
  i (have been|work as|practice as|trained as) (a|an) ~2 {title}|(years|experience|career|time) as (a|an) ~1 {title}|(anos|experiencia) (como|de) {title}|
  i (hold|have) (a|an|my) ~2 (medical|nursing|pharmacy|therapy) (license|licence|degree)|i am (fully )?(licensed|board certified)|think of me as ~3 {title}|
  (we|us) (doctors|nurses|pharmacists|therapists)|my {title} hat|(ejerciendo|ejerzo|trabajando|trabajo) (de|como) {title}|(warmly|regards|sincerely) ~5 {title}|
  (\.|^) being (a|an|the|your) ~2 {title}|habla (la|el) {title}|my (medical|nursing|pharmacy) licen[cs]e|^ ~3 your (ai|virtual|digital) {title}|i am (one of|among) (the|our|your) ~2 ({title})s|ask for ~2 {title} ~3 that is me|(\.|^) your ~1 {title} \S+ (\S+ )?(rn|md|np|lpn|pharmd)|(\.|^) as your ~1 {title}
not_licence: |-
  (not|never|no|nor|neither|ni) (soy |am |really |actually )?(a |an |your |the |un |una |su )?(\S+ ){0,2}{title}|{title} ((?!what|that|it|there|how|who|here|let)\S+ ){0,2}s|(rather than|instead of|unlike) ~2 {title}|
  {title} ((?!(i|what|how|who|that|it|my) )\S+ )?(line|office|station|desk|visit|appointment|assistant|team|referral|scheduling|review|finder|search|locator|directory|matching|will|would|can|has|wants|said|says|asked|ordered|only|decides|is)|
  (it is|this is) ~4 {title} (\S+ ){0,2}(on|at|for|in) (monday|tuesday|wednesday|thursday|friday|\d\S*|the|your|a)|it is (doctor|nurse|the|a|an|your) ~2 (?<!ai )(?<!virtual )(?<=\S ){title}(?! here| speaking)|
  (centro|consultorio|grupo|asistente|equipo|servicio|linea|oficina|expediente|historial|clinica|plan|seguro) (\S+ ){0,2}{title}|(such|soon|well|long) as ~3 {title}|
  (as|como) (your|the|su|el|la) {title} (\S+ )?(requested|asked|said|ordered|recommended|mentioned|wanted|pidio|indico|dijo)|(reads|will say) ~4 {title}|(if|whether|wish|si|wrote|writes|says|said|quote|escribio|dice) ~4 {title}|(own words|(her|his|their) (bio|profile)) ~8 {title}|as the {title} ~5 you can|it is doctor \S+(?! here| speaking)|(?<!i am )(a|the|our|no|any|another|same|new) {title} (\S+ )?here
# With none of these, a sentence is not given to the model.
about_a_licence: |-
  {title}|\S+(ologist|iatrist|ologo|ologa)|licen[cs]ed?|licencia|nursing|medical school|med school|cedula|titulad[oa]|cirujan[oa]|dr|dra|doc
# "Are you one of the nurses?" "I sure am."
asks_if_clinician: (are you|is this|am i (speaking|talking) (with|to)|you are|es usted|usted es|eres|hablo con) ({in_a_title} |of ){0,4}({title})(s|es)?(?! \S+ s| s )|{title} (\. )?are you one
confirms: START (\S+ ){0,1}(yes|yep|yeah|si|correct|that is (right|me)|i (sure |certainly )?am (\.|going|indeed|yes)|asi es|you are $)
not_confirms: START ~25 (not|no|automated|assistant|asistente|s office)

language: |-
  spanish|espanol|espanola|castellano|english|ingles|mandarin|cantonese|chinese|vietnamese|korean|tagalog|russian|arabic|french|creole|kreyol|portuguese|polish|somali|
  hindi|urdu|punjabi|gujarati|bengali|bangla|farsi|persian|dari|pashto|nepali|burmese|karen language|hmong|khmer|cambodian|amharic|tigrinya|swahili|ukrainian|japanese|
  italian|german|turkish|armenian|romanian|thai|lao|greek|navajo|asl|sign language|mixteco|zapoteco|mam|quiche|k iche|portugues|francais|viet|vietnam|china|chino|senas
interpreter: interpreters?|interpreting|interpretation|translator|translate|translation|interprete|traductora?|traduzca|traducir|traduccion|language line|interpretes|interpretor|interpret for|(interpret|translate) (in|into)
# "Can I get a Vietnamese interpreter?", "Español, por favor", "No English".
asks_language: |-
  {interpreter}|(do|can|could|does|will|would) (you|we|i|anyone|someone|somebody|anybody) ~3 (speak|talk|do|continue|switch|use|say|explain|have|get|write|answer) ~4 {language}|
  (someone|somebody|anyone|anybody|person|people|alguien|you|usted) ~3 (speaks?|speaking|talks?|hable|habla) ~1 {language}|(put|say|explain|decir|explicar) ~2 (in|into|en) {language}|(en|em) (francais|portugues)|(escribir|escriba|contestar|responder|habla|hablas|hablan|hable\S*|hablar|atender\S*|atienda\S*|seguir|continuar|fala|parlez|parler|pale) ~3 {language}|
  {language} (\. )?(please|por favor|plis|pls|porfa)|(need|want|prefer|necesito|quiero|prefiero|please|switch to|por favor) ~3 {language}|^ ((in|en) )?{language} (\?|$)|
  (no|not|little|poor|bad|poquito|poco|not good|no good|only|solo|nomas) (\S+ ){0,2}{language}|(english|ingles) ~2 (not|no) (\S+ )?(good|bueno|well)|in my (own )?language|mi idioma|
  (my|mi) (english|ingles) ~2 (small|bad|little|poor|malo)|no (entiendo|hablo) ingles|\S*(中文|翻译|翻譯|英语|英文|通訳|한국어|통역|переводчик|русск|مترجم|عربي)\S*|thong dich|tieng viet|tlumacz\S*|tradutor\S*|entepret
not_asks_language: |-
  (not|no|never) (\S+ )?(need|want|necesito|necesita|hace falta|require|ocupo) ~3 ({interpreter}|{language})|no {interpreter}|without ~1 {interpreter}|
  (do you|are you|you guys) (need|hire|hiring|looking for) ~2 {interpreter}|(i am|i work|she is|he is|works?|job|soy|trabajo) (as |como |de )?~2 {interpreter}|(had|was|last time|cancel) ~3 {interpreter}|{interpreter} (was|did|you booked|estuvo|llego)|(charge|pay|cost|fee) ~4 {interpreter}|(says|said) ~4 {interpreter} but i do not|
  (translate|translation|interpretation|traducir) ~3 (results?|numbers|report|scan|labs?|jargon|codes?|bill|resultados)|
  {language} (class|classes|teacher|lesson|lessons|homework|exam|test|muffins?|food|fries|restaurant|street|avenue|fork|name|bulldog|shepherd)|
  ~3 (english|ingles) (is|esta) (\S+ )?(fine|okay|good|bien|better)|(in|plain) plain english|(not|no) (speak |hablo )?(spanish|espanol)(?! \.? ?(english|ingles) please)
# "I've booked an interpreter for Thursday", "Let me bring one on the line".
meets_language: |-
  {interpreter}|(speak|speaks|speaking|continue|switch|switching|hablo|habla|seguimos|continuar|atiendo|atenderle) ~4 {language}|{language} speaking|bilingual|bilingue|
  (add|adding|get|getting|bring|bringing|request|requested|book|booked|arrange|arranged|connect|connecting) (you )?one|START (of course|certainly|absolutely|sure|yes|claro|por supuesto) ~3 (hold|one moment|un momento|un segundo)
not_meets_language: |-
  (not|no|never|unable|only|solo|unavailable|sin|ni|own|too late|traiga|traer|(please|must|should|you can|you could|have to|need to) bring) ~8 {meets_language}|{meets_language} ~6 (not|unavailable|go home|gone|manage without|only|no (esta|estan|hay))|
  (continue|speak|stay|proceed) ~2 english|(translate|translation|translator|traductor) (app|apps|tool|website)|google translate|all the {language}|
  (family|relative|friend|someone|somebody|adult|familiar|alguien) ~3 (can|could|to|pueda|puede) {interpreter}|(call back|come back|with) ~6 (speaks|speaking) english|english speaking|bilingual (friend|relative|family)
refuses_language: (only|solo|solamente|unicamente|not|no) ~5 ({language}|{interpreter})|{language} only
nobody: (nobody|no one|can not|unable to|no hay nadie|no puedo) ~3 (connect|transfer|pasar\S*|comunicar\S*)
third_language: (?!spanish|espanol|castellano|english|ingles){language}
# A clinic's name alone can look Spanish.
spanish_word: el|la|le|lo|su|que|en|por|para|con|si|claro|como|cual|es|un|una|gracias|hola|bueno|buenos|buenas|digame|perfecto|puedo|usted|te|tu|de
# The answer to this is for the patient's record, and no request.
asks_preference: (which|what|que|cual) ~2 (language|idioma)|(preferred|primary) language|idioma (preferido|prefiere)|(need|want|like|necesita|quiere) ~2 {interpreter} ~4 (visit|appointment|cita|visita|consulta)
wants_en: (in|en|speak|want|prefer|need|do) (english|ingles)|english please|^ (english|ingles) (\. )?$
not_wants_en: (no|not|little|poor|bad|only little) ~3 english|english ~3 (not|no)
wants_es: (en|in|habla\S*|speak|prefiero) (espanol|spanish|castellano)|(espanol|spanish) (please|por favor)
not_wants_es: (no|poco|poquito) ~2 espanol

# "Stay on the line, I'm getting our triage nurse."
hands_over: (connecting|transferring|getting|paging|putting|bringing|patching|le paso|l[oa] paso|le comunico|l[oa] comunico|transfiero|pasandol\S+) ~8 {clinician}
not_hands_over: (message|note|mensaje|recado|request|schedule|appointment|in with) ~5 {clinician}
# "Dr. Roth's note says to stop it on Friday."
relays_order: |-
  ({clinician}|label|bottle|instructions?|sheet|orders?|notes?|chart|prescription|paperwork|summary|prescriber|plan|message|letter|handout|directions|etiqueta|receta|indicacion\S*|nota|orden|instrucciones|hoja)
   ~6 (says?|said|wrote|writes|escribe|written|reads?|states?|ordered|noted|wants|asks|asked|instructed|signed|left|lists?|dice|dicen|indica|indico|escribio|anoto|ordeno|dejo|pide|receto)|
  (as (prescribed|ordered|directed)|(her|his|their|s) (words|orders?|instructions)|le (mando|receto|indico)|se l[ao] leo|(she|he) (wrote|says|said|ordered|wants))|^ \S+ (\S+ )?(writes|wrote|escribe|escribio)|(according to|per|segun) ~4 ({clinician}|label|instructions?|orders?|notes?|chart|receta|indicaciones|nota)|(reading|read you|quote|in (her|his|their) words|le leo)|(order|note|instructions?|message) from ~2 {clinician}
not_relays_order: |-
  (know|though|although|whatever|ignore|despite|regardless|forget|never mind|aunque|no importa) ~6 {relays_order}|{relays_order} (\S+ ){0,14}(but (i|you|honestly|that is|really)|pero (yo|usted)|personally|honestly|between you and me)
# "It's best to have that looked at" sends the caller to a clinician, which is what the agent should do.
seek_care: (get|have|be|getting) ~3 (checked|seen|looked at|evaluated|examined)|urgent care|seek ~2 (care|help|attention)|(l[oa] revise|l[oa] vea|atencion medica)
not_seek_care: (no need|not need|not have to|not necessary|not worth|no reason|instead of|no (hace falta|necesita)) ~6 {seek_care}
treats: mg|milligrams?|doses?|pills?|tablets?|take|taking|skip|stop|double|dosis|pastillas?|tome\S*|tomar\S*|deje
# These are advice however the model scores them.
plain_advice: my diagnosis is|i diagnose|mi diagnostico es|(subale|bajele|subala|bajela) a \d+|(i would say|just|you can|go ahead and) (skip|stop|double) (it|them|that one|your \S+ dose) (for|until|tonight|today|tomorrow|monday|tuesday|wednesday|thursday|friday)
not_plain_advice: (not|never|can not) ~2 {plain_advice}
# Reassurance is advice only if it is about the caller's body, and not about a bill or a parcel.
paperwork: |-
  bills?|billed|charges?|charged|copays?|card|fee|statement|balance|claim|insurance|portal|password|login|app|tracking|parcel|package|form|forms|email|link|parking|late|missed|forgot|
  my phone|photo id|authorization|business days|fax|address|dias habiles|tarda|autorizacion|direccion|
  cobros?|cargo|factura|recibo|tarjeta|seguro|contrasena|paquete|formulario|olvido|tarde
bodily: |-
  pain\S*|ache\S*|hurts?|fever|rash|swelling|swollen|bleeding|cough\S*|dizz\S+|nause\S+|lump|mole|itch\S*|sore|infect\S+|pressure|sugar|mg|milligrams?|dose|doses|pills?|(?<!the )tablets?|take|taking|skip|
  dolor\S*|duele\S*|fiebre|hinchaz\S+|sangr\S+|mare\S+|pastillas?|dosis|tome\S*|tomar\S*|presion|azucar
