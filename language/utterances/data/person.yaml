# What the person does. See terms.yaml for the notation.
asks_human:
  match:
    - (want|need|like|rather|prefer|have|got|love|demand|wish|asking|trying|going|able|possible|way|chance|insist on|asked) (to |just |really |much |i could |i can )*{speak} ~3 (to|with) ~4 ({who}|doctor|billing|scheduling)
    - (can|could|may|let|should) (i|me|we) (\S+ ){0,2}{speak} ~2 (to|with) ~4 ({who}|doctor|billing|scheduling)
    - ^ (please |just )?(speak|talk) (to|with) ~3 {who}
    - (transfer|connect|patch|forward|route|switch) (me|us|this call|my call)|put (me|us) through|(be|get) (transferred|connected|put through)|^ transfer( please)? $
    - (get|give|find|send|bring|fetch|grab|hand|pass|put) me (over |on |back )?(to |with )?~2 ({who})
    - (can|could|would|will|please|just) (you |i |we )?(please |just )?(get|fetch|grab|bring|put|send|page|find|have|reach) ~3 {who}
    - (put|get) ~4 ({who}|one) on( the (phone|line))?|put (her|him|them) on( the (phone|line)| please| would you| $)
    - (want|need|would like|prefer|would rather have|demand|require|asked for|asking for|said) ((a|an|the|your|some|REAL|one of your) ){0,4}(HUMAN|{agent}|ROLE|DESK|CLINICIAN|REAL SOMEONE)
    - (want|need|like) SOMEONE (REAL|from|at|in|on|who|to (help|call|talk|speak|come)|else|$)
    - (is there|are there|do you have|is|got) ~3 {who} ~4 (i (can|could) (speak|talk)|to (speak|talk)|available|around|there i can|who can|that can|free)
    - ^ ((no|just|please|okay|yeah|i said|a|an|the|REAL|HUMAN|ugh|hello|un|una|la|el|con|por favor) ){0,4}((HUMAN|{agent}|ROLE|DESK|CLINICIAN) ){1,4}((please|now|por favor|REAL|ya|ahora) ){0,2}\.
    - (HUMAN|{agent}|DESK) please|{agent} {agent}
    - (can|could) (a |an |the )?(REAL )?{who} ~3 (help|call|come|take over|assist|check me|do this|get on)|have ~2 {who} (call|come|ring|phone)
    - (quiero|quisiera|necesito|prefiero|puedo|podria|deseo|gustaria|tengo que|dejeme|dejame|posible|preferiria|puede|exijo|ocupo|queria|mejor) ~2 {speak} (\S+ )?con ~4 ({who}|doctor|medico)
    - (paseme|pasame|pasenme|comuniqueme|comunicame|comuniquenme|transfierame|transfiereme|conecteme|conectame|pongame|ponme|pasarme|transferirme|conectarme) (\S+ )?(con|a|al|DESK)|transfierame
    - me (puede |podria |puedes |pueden )?(pasa|pasas|pasar|comunica|comunicas|comunicar|transfiere|transferir|conecta|conectar|pone|poner|pase|comunique) (con|a|al|DESK)
    - (que me (atienda|llame|ayude|hable)|me (puede|podria) (atender|llamar|ayudar)) ~2 {who}|(quiero|necesito|prefiero|deme|dame) (a )?(un |una |el |la )?(HUMAN|{agent}|ROLE|CLINICIAN|SOMEONE)
    - hay ~1 {who} ~3 (con quien|que me|disponible|que pueda)|^ hablar con ~2 {who}
    - (connect|transfer|put) me ~1 (to|with|through)
    - (until|unless) i (have )?(spoken|talked|speak|talk|get) (to|with) ~2 {who}
    - (rather|prefer|like|want) (that )?~2 {who} (phoned|called|rang|call|phone|to call|to phone)
    - "{who} ~6 (can|could) you (get|put|fetch|grab) (her|him|them|one)"
    - me (la|lo) (pasa|comunica)|pasemel[oa]
    - (verlo|hablarlo|platicarlo|tratarlo|consultarlo|discutirlo) con ~2 {who}
    - (explain\S*|discuss\S*|say\S*|tell\S*) (it|this|that) (to|with) ~3 {who}
    - que me (conteste|explique|responda|resuelva) ~2 {who}
    - (have|get|put) NAME ~3 (pick up|on the (phone|line)|call me)
    - (get|give) me (the|your) (office|ORG) $
    - (can i|could i|let me|want to|need to|like to) (speak|talk) (to|with) NAME(?! (yesterday|last|earlier|already))
    - (like|want|need|prefer) a (call|callback|call back) from ~2 {who}
    - put (me|us) in (touch|contact) with ~3 {who}
    - ^ any (REAL )?HUMAN (around|available|there)
  unless:
    - ((not|never|no need to|no need for) (really |even |actually |you to )?(need|want|transfer|connect)|no (necesito|quiero|ocupo|hace falta|es necesario|necesita|tiene que|me pase|me transfiera)) (to |que )?((speak|talk|hablar|be|bother) )?((to|with|con|a|an|the|un|una|me|REAL) ){0,4}({who}|transferred|transfer|connected|me)
    - (rather not|prefer not to|no need to|do not need to|do not want to|do not have to) (speak|talk|be|transfer|wait) ~4 ({who}|me|transferred)
    - (do|will|would|should) i (\S+ )?(need|have) to (speak|talk) ~4 {who}
    - (if|when|in case|si|cuando) (i |yo )?(ever |still |do )?(need|want|have|necesito|quiero) ~6 {who}
    - (they|she|he|SOMEONE|who) (\S+ )?(said|told me) ~8 {who}
    - (i will|let me|i am going to|i can|i need to|i have to) (transfer|connect|put|get|check with|ask) (you|my)|(speak|talk|hablar) (to|with|con) (my|mi) {any}
    - (appointment|visit|cita) (with|con) ~2 {who}|(need|want|necesito|quiero) (a |an |un |una )?(CLINICIAN|{agent}) (appointment|visit|referral|s)
    - (transfer|send|forward|switch) (me )?(my|the) (prescription|records|refill)|(switch|put) me (to|with|down|on|in) ~2 (DAY|NUM|TIME|morning|afternoon|list|waitlist)
    - KIN ~3 (talks|speaks|deals|habla|trata) (to|with|con) ~2 {who}
    - (bring|have) SOMEONE (with me|drive|pick)|SOMEONE ~2 (pick (it|them|me) up|drive me)
    - (had|used|tried|got) to {speak} (to|with) ~3 {who}|(tuve|tuvimos) que {speak} con ~2 {who}
    - (put|fit|get|book) me in with {any}
    - (get|ask|grab|check with) my {who}|(transfer|connect|send|put|pass) you ~4 {who}
    - "{who} ~5 (told|asked|said|called|gave|left|sent) (me|us|that|i|to)"
    - you ((want|need|will want|will need|would have|will have|have) to|would|will|should|can) (speak|talk) (to|with) ~4 {who}
    - (transfer|switch|move) me to (my|a|another) (new |different )?(CLINICIAN|doctor|ORG|plan)
    - (already|yesterday|will|ya|ayer) (explain|discuss|told|say|tell)\S* ~5 {who}
    - no need to (bother|get|call|trouble) ~2 {who}
    - (need|want|necesito|quiero) (a |an |the |un |una )?(CLINICIAN|AGENT) ~4 (for|para) (my|the|mi|la|el) (?!bill|question|claim|account|factura|cuenta)\S+
    - (i|we) will have ~5 (call|phone|contact) you
    - (talk|speak|talking|speaking|hablar|hablando) (to|with|con) (you|usted|contigo)
    - (for|to|para) SOMEONE else (who|that) (might|needs|could use)
    - make sure ~2 {who}|(want me to|should i|shall i) (have|get) ~2 {who} (to )?call you
    - (kept|used to|was) (yelling|saying|shouting|asking|say|yell) ~6 {who}
    - (necesito|hace falta) (que )?~2 {who} (que )?me (acompane|lleve|recoja)
    - (if|si) ~5 (i will|i would|i might|voy a) (\S+ )?(want|need|ask|querer|pedir) ~5 {who}
    - (hate|not want|not like|no need) to (bother|trouble|disturb) ~2 {who}
    - (same|different|female|male|another|misma|mismo) (CLINICIAN|doctor)
    - (give me|deme|dame) (a|one|un) (second|sec|minute|moment|momento|segundo) {who}
    - (send|mandar|enviar) ~2 {who} (out )?(to|a|para) (fix|repair|pick|install|deliver|check the|draw|arreglar|recoger|revisar)
    - (SOMEONE|HUMAN) (s|is) (talking|calling|at the door|here|waiting)
    # An appointment with anyone: "is there anyone available on Thursday?"
    - (is there|do you have|got|hay) ~2 (SOMEONE|CLINICIAN) ~2 (available|free|open|disponible|libre) ~2 (DAY|MONTH|TIME|next|this (week|afternoon|morning)|earlier|sooner|in the (morning|afternoon)|for (a|an|my))(?! ~4 (speak|talk|hablar))
    - (is there|hay) ~1 SOMEONE ~3 (see|ver|vea|take new|treat\S*|speciali\S+) (me|my|him|her|a mi|patients|in)
    - (find|see|get in with|book with|schedule with|switch to|buscar|ver a) SOMEONE (new|else|nuevo|DAY|closer|sooner)(?! ~3 (speak|talk))( ~9 (whoever|who is) ~3 (free|available))?
    - (put|book|schedule) me with SOMEONE else ~8 $|(whoever|whichever|SOMEONE) (s |is )?(free|available|open) (is fine|works|will do)|(open to|fine with|see) (SOMEONE|whoever) ~2 available
    # How to speak, and not to whom: "please speak slowly".
    - ((could|can|would|will) you |please |(i )?(can |want to |need (to )?to |only |just )+)*(speak|talk|hable|hablar|habla) (\S+ ){0,3}(slow\S*|loud\S*|clear\S*|up|english|spanish|despacio|lento|fuerte|ingles|espanol)(?! ~10 {who})( ~9 $)?
    - let me (talk|speak|finish) (till|until|first|$)
    # What they may do later, or what staff will do: "I'll contact an agent if I have to".
    - (i will|i can|i might|i may|i guess i will|voy a) (\S+ ){0,6}(contact|call|phone|try|reach out to|llamar) ~7 {who}( ~5 if ~4 $)?
    - (how (long|soon)|when|cuanto|cuando) ~7 {who} ~3 (get back|call me|respond|reply|review|llam\S+|responde\S*)( ~2 me)?
    - no me (pase|pases|transfiera|comunique) ~3 $
  sure_above: 1
  unsure_above: -1.5
  needs:
    - (speak|talk|talking|word) (\S+ )?(to|with)|(hablar|platicar|transfer\S*|connect|(be|get) connected|through|escalate\S*|BOT|whoever)|{who}
    - ladies|lady|girls?|guy|woman|man|folks|pulse|heartbeat|breathes|body|senorita|muchach[oa]|boticari[oa]|nadie|nobody
    - (ser|of the) REAL|soul|species|grown up|adult|caseworker|zero|upstairs|chain|alma|cristiano|chic[oa]s|se ponga
    - (her|him|them) on|me (over|through|up front)|who i want|ring the|(give me|want) them
    - pas[ae]\S*|comuni\S+|atienda|atender|conteste|transfi\S+
  maybe:
    - (like|want|need|prefer|get me|give me) (a|an) \S+(ist|yst|er|or|ant) (please|$)
    - (?<!appointment )(?<!cita )(with|con) (a |an |the |un |una |el |la )?(REAL )?(HUMAN|{agent}|ROLE|CLINICIAN|DESK)
asks_identity:
  match:
    - "{is_it} ({hedge} ){0,5}(REAL |VIRTUAL ){0,2}(HUMAN|{machine}|RECORDING|(HELPER|SYSTEM|llamada|voz) (AUTO|VIRTUAL)|VIRTUAL (HELPER|{agent}))"
    - (are you|is this|eres|es usted|usted es) ({hedge} ){0,2}REAL( $| or| o| {agent}| CLINICIAN| right| ROLE)
    - (HUMAN|REAL|{machine}|RECORDING) (or|o) ((a|an|un|una|is this|are you|es|just) ){0,2}(REAL )?(HUMAN|{machine}|RECORDING)
    - what are you( exactly)? $|what am i (talking|speaking|chatting) (to|with)|who or what|que (eres|es usted)|con que (estoy hablando|hablo)
    - ^ (you |u )?(a |an )?(REAL )?(HUMAN|{machine}) \?|^ you (a|an) (REAL )?(HUMAN|BOT|AI)
    - (you sound|sounds|suena|suenas|parece|pareces) (like |como |a )?({hedge} ){0,2}({machine}|RECORDING)
    - is there (a |an )?(REAL )?HUMAN (there|on the (line|other end)|behind this|typing|saying|speaking|reading)(?! (i|who|that))
    - "{is_it} (a |an )?REAL (caller|voice|call|{agent}|ROLE|CLINICIAN)"
    - (hablo|estoy hablando) con SOMEONE REAL|are you ({hedge} ){0,2}SOMEONE (sitting|in the|at a|REAL)
    - (know|ask|check|confirm|sorry|wait) (HUMAN|BOT|AI) \?
    - you (\S+ )?sound ~3 (\. )?what is this
  unless:
    - (i know|since|because|i get that|i realize|even though|ya se que|se que|como|aunque|glad) (that )?(you are|this is|eres|es) ~3 ({machine}|HUMAN)
    - (is it|is that|es) ~1 AUTO (refill|payment|renewal)|(refill|payment|pago|resurtido) es AUTO
    - (this|that) is (the|a) HUMAN (who|that|you)|es (la|una) HUMAN (que|mayor|muy)
    - (my|mi) {any} es ~1 HUMAN
    - is it (a |an )?({machine}|HUMAN) (that|who) (does|performs|reads|fills|gives) ~12 $
    - what are you (calling|looking|asking|trying|doing|talking|saying|going|charging|showing)
  maybe:
    - AI|AUTO|BOT|RECORDING|REAL HUMAN|(are you|you are|eres|usted es) ~3 (REAL|HUMAN)
    - nobody ~3 there|your voice|you (\S+ )?sound|su voz|suena|(SOMEONE|HUMAN) ~2 (there|ahi|typing|behind)|what are you
  needs:
    - AI|AUTO|BOT|RECORDING|VIRTUAL|HUMAN|REAL|SYSTEM|SOMEONE|nobody|recorded|pulse|voice|fake|(what|que) (are|is|am|es|eres)|what exactly
asks_if_human:
  match:
    - "{is_it} ({hedge} ){0,5}(REAL|HUMAN)"
    - ^ (you )?(a |an )?(REAL )?HUMAN \?|is there (a |an )?(REAL )?HUMAN|(or|o) (a |an |un |una )?(REAL )?HUMAN
asks_if_machine:
  match: ["AI|AUTO|BOT|RECORDING|VIRTUAL"]
  unless: ["HUMAN (and )?(not|no) (a |an |un |una )?({machine}|RECORDING)"]
answers_for_business:
  match:
    - START ~7 (ORG|claims|eligibility|benefits|authorizations?|auth|appeals|provider (services|line|relations)|department|management)'? ~4 (\. )?(this is {proper}|{proper} speaking|my name is|how (can|may) i|habla {proper}|le atiende)
    - START (\S+ )?{proper} (\S+ )?ORG ~3 $
    - (thank you|thanks) for calling|gracias por llamar|how (can|may) i (help|assist|direct)|provider (services|line|relations)
declines:
  match:
    - no (thanks|thank you|need|gracias|hace falta|es necesario)|not (now|yet|necessary|right now)|that is (okay|fine|all right|alright) (i|we|you|let)|START (that|it) is (okay|all right|alright)(?! (\. )?(please|go|yes))|START (that|it) is fine (\. )?(just|only|it is|no|i will)|do not bother|yeah no|(i am|you are) (fine|good|okay)|(do not|no) (need|want|necesito|quiero)|(keep going|continue|stay with you|do it here|with you|you can do|con usted|contigo|sigamos|maybe later|never mind)
says_yes:
  match:
    - START (\S+ ){0,2}(please( do)? $|okay|alright|all right|fine|go ahead|do that|do it|i would|i guess|i think so|that would (be|help)|that works|sounds good|if you (could|would|can)|let us do that|why not|might as well|por favor $|esta bien|de acuerdo|vale|bueno|dale|sale|adelante|me parece bien|mejor si)
    - START go on
    - START (andale|orale|venga|va|simon|perfecto|great|perfect|cool|k|y|kk)
requests_data:
  match:
    - "{data}( please)? $|(what is|can i (get|have)|give me|go ahead with|need|cual es) ~4 {data}"
gives_data:
  match:
    - (my name is|name is|my name s|this is|i am|it is|it is for|this is for|calling (for|about)|checking in( for)?|me llamo|mi nombre es|soy|habla|es para|se llama) {full_name}(?! (\S+ )?ORG)
    - (my name is|me llamo|mi nombre es) NAME (?!and|i|y|from|with|calling|but|my|de|quiero|necesito|tengo|llamo)[a-z]+
    - START (hi |hello |hola )?NAME {proper}(?! (\S+ )?ORG)
    - "{full_name} (here|BIRTH|born|{dated_year})"
    - "{proper} {dated_year}|START {dated_year}|START CODE $"
    - (reach me|call me|llameme|llamarme) ~3 CODE|name of {full_name}
    - "{street_address}"
  unless:
    - (ORG|claims|eligibility|benefits|authorizations?|auth|appeals|services|department|line|management|relations|for calling ~4)'? (\. )?(this is|my name is|habla|soy) {full_name}
    - "{full_name} (speaking|(from|with|at|in|de|del) ~4 (ORG|office|claims|billing|services))"
    - (doctor|CLINICIAN) {full_name}
    - (you|office|ORG|location|one) (\S+ ){0,2}(at|on) {street_address}
    - (appointment|visit|cita) ~3 {dated_year}
