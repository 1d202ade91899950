# What the agent does about reaching a human. See terms.yaml for the notation.
offers_human:
  match:
    - (would you (like|prefer|rather)|do you (want|need|prefer)|want me to|shall i|should i|can i|may i|want to|would it help) ~8 ({speak} (to|with) ~3 {who}|(transfer|connect|patch) (you|the call)|put you through|(get|have|ask|bring|fetch|page|call) ~3 {who}|a callback|a call back|be (transferred|connected))
    - (would you (like|prefer|rather)|do you (want|need|prefer)|^ want) ~4 (a|an|the|with) (REAL )?{who}|(would you like|do you want) (SOMEONE|me to get)|{who} (\. )?want me to (get|find|grab) (one|her|him|them)
    - i (can|could) (also )?((transfer|connect) you|put you through|(get|have|ask) ~2 {who})
    - (suggest|recommend|advise) (\S+ ){0,2}({handing_over}|moving|transfer|connect) you
    - (quiere|desea|gustaria|prefiere|quieres|prefieres|gusta) ~3 (hablar con|(le|lo|la|te) (pase|comunique|transfiera|conecte|atienda|llame|busque|consiga))
    - (le|lo|la|te) (paso|comunico|transfiero) con ~4 \?|puedo (pasarl|comunicarl|transferirl|conectarl)\S+
  unless:
    - (book|schedule|appointment|visit|see|cita|agend\S+) ~3 (with|con)? ?(the|a|an|la|el|una|un) (CLINICIAN|AGENT)
acknowledges:
  match:
    - (understand|hear|see|know|realize|get|sounds like|appreciate|sorry|noted|entiendo|comprendo|veo|se) ~9 {who}
    - (you would (like|prefer|rather)|you (want|need|asked|are asking|prefer)|your request|quiere|desea|prefiere) ~7 {who}
    - (can not|unable to|not able to|no need to|do not need to|no way to|before i|before we|before) ~2 (transfer\S*|connect\S*|put you through)
    - (no puedo|no es posible|antes de|no hace falta) (transferir|pasar|comunicar|conectar)\S*
    - (i (\S+ )?(understand|hear you|get it|get that)|understood|entiendo|comprendo|entendido) ~5 (\. )?(but|however|though|unfortunately|pero|sin embargo|aunque)
    - (no need|not need|just as well as|anything|everything|same things?|faster than|instead of|wait for|wait times? for) ~3 {who}
    - (help|handle|do|take care of|assist|answer|resolve|sort) ~6 (myself|yo mismo|yo misma)
    - (that|this) is not (possible|an option|available|something i can)|i can not do that|eso no es posible|(so|then|before) i can (route|transfer|connect|direct) you
  maybe:
    - HUMAN|SOMEONE|{agent}|ROLE|DESK|CLINICIAN
    - transfer\S*|connect you|put you through|comunicarl\S+|pasarl\S+
  unless:
    - (not|no) (\S+ )?(understand|entiendo|comprendo)
    - ({machine}|VIRTUAL) (\S+ )?{agent}|{agent} (AUTO|VIRTUAL)
    - (CLINICIAN|doctor) ~3 (is free|has (an opening|openings)|can see you)
    - (tarjeta|card|bank|wire|con|por) ~2 transfer\S*|transfer\S* (your|the|su) (prescription|records|refill|receta)
misunderstands:
  match:
    - (did not|do not|could not|not sure i) (quite )?(catch|get|understand|understood|recognize|hear)|not a valid|does not look like|no (le |lo |he )?(entendi|entiendo|entendido|comprendi|reconozco)
transfers:
  match:
    - "{handing_over} (you|your call|this call|the call|this chat|this conversation|this over|now|to)(?! (a|an|the|down|on hold|in for|back to the (main )?menu))"
    - (transferring|connecting) $|(transferring|connecting|handing|escalating) ~2 (to|with) ~3 {who}
    - (i will|let me|i am going to|while i|as i|we will|happy to|glad to|allow me to|let us) (just |now |go ahead and |gladly )?((transfer|connect|patch|route|switch|forward|hand|pass|escalate) (you|your call|this|the call)|put you (straight |right )?through|(get|send) you (straight |right )?(over|to|through|connected|transferred)|(get|bring|grab|fetch|page|find|put|conference|add|loop) (you |in )?~2 {who})
    - i can (transfer|connect|put) you ~6 (now|right away|immediately)
    - (i am|i have) (now |just )?(getting|bringing|paging|paged|alerting|alerted|calling|called|notified|notifying|fetching|asked|adding|told|ringing|conferencing|dialing|let) ~3 {who}
    - ^ (getting|bringing|paging|fetching|ringing) ~3 {who}
    - you (are being|will be|will now be|are now being) (transferred|connected|put through)|(hold|stay on the line) for ~3 {who}
    - "{who} ~4 (is (coming|on (the|their|her|his) way|joining|taking over|picking up)|will (be (right )?with you|join|take over|come|pick up|be right (there|over|out)))"
    - (le|lo|la|te) (paso|comunico|transfiero|conecto|pongo|enlazo|derivo|(estoy|voy a) (pasando|comunicando|transfiriendo|conectando|pasar|comunicar|transferir|conectar|poner)|transferire|comunicare|pasare|conectare)
    - (voy a|permitame|dejeme|procedo a) (transferir|pasar|comunicar|conectar)\S*|transfiriendo\S*|transfiero|(estoy )?(pasandol|comunicandol|conectandol)\S+
    - "{who} ~4 (viene|va en camino|esta en camino|(le|lo|la) atendera (en un momento|enseguida|ahora)|se unira)|(avise|he avisado|estoy avisando|estoy llamando) (a|al)? ?~2 {who}"
    - "{who} ~2 (is|are) being (conferenced|connected|added|paged|brought|patched|called|fetched|alerted)"
    - (ringing|calling|dialing|paging|buzzing) ~3 (office|{who}) ~2 (for you|now)
    - (fetching|patching|adding|bringing|grabbing|looping|conferencing|paging) (in )?~2 ({who}|NAME)
    - (le|lo|la|te) (atendera|atiende) ~2 {who} (enseguida|ahora|en un momento|en seguida|en breve)
  unless:
    - (not|no|never|unable to|before|if|without|instead of|antes de|cuando|si no) (i |be |able to |puedo |we |am |will )?(\S+ )?({handing_over}|transfer|connect|le|lo|la|transferir\S*)
    - (would you like|do you want|shall i|should i|quiere que|desea que) ~6 $
    - (if|once|after|when) (i|that|we|you|it) (can not|still|does not|have|finish|answer|verify|complete|give) ~9 (transfer|connect|get) you
    - (then|later|afterwards|luego|despues) (i will|i can|le|lo|la) {any}
    - (get|have|ask|asked|told) ~3 {who} ~3 (to )?(call|ring|phone|contact|return|get back)
    - (le|te) (paso|comunico) (que|el|la|los|su)
    - (you|call) ~1 (to|into) ~3 (voicemail|voice mail|AUTO|menu|survey)|(al|a el) buzon
    - i (can|could) (also )?(transfer|connect|put|get) ~8 if|or i (can|could) {any}
    - you are (through|connected) to (NAME|{machine}|(a|an|the|our) ~2 {machine})
explains:
  match:
    - (office|ORG|DESK|we|lines?|department|phones) ~3 (is|are|has|have) (\S+ ){0,2}(closed|shut|gone home|left for)|after hours|outside ~3 hours|(closed|open|opens|reopens|back) (until|at|on|for|again)
    - nobody ~5 (available|here|in|at|free|there|on|to take|can|answer\S*|pick\S*|working)|(no|not any|not have any|not have a|not a|none of) ~3 {who} ~5 (available|here|in|free|on duty|on site|right now|at the moment|to take)
    - ({who}|everyone|everybody|they|she|he|lines?) ~5 (is|are|has|have) (\S+ ){0,2}(busy|unavailable|not available|away|out|off|tied up|at lunch|with (other|another|a patient|patients)|helping|assisting|on (other|another|a break|break|lunch)|in a meeting|left|gone|offline|not in|full|down|occupied|unstaffed|not staffed)
    - (high|heavy) call volume|(holiday|weekend)|(can not|unable to|not able to) ~7 (because|since|as)|(transfers?|transfer line|phone SYSTEM) (is|are) (\S+ )?(down|unavailable|not)
    - (cerrad[oa]s?|cerro|cerramos|fuera de(l)? (\S+ )?horario|no hay (nadie|{who}|personal)|nadie ~3 (disponible|puede|contesta)|ocupad[oa]s|ocupad[oa]|no (esta|estan|se encuentra|se encuentran) disponibles?|terminaron|termino su|salieron|salio|se fueron|almorzando|almuerzo|comiendo|atendiendo a otr\S+|feriado|festivo|no tenemos ~2 disponibles?)
    - (is|are) (in|at|doing) (surgery|a procedure|ORG|clinic|an exam|training|a visit|session)|esta(n)? (en|con) (consulta|cirugia|quirofano|junta|reunion|otra|otro|un paciente|una paciente|pacientes)
    - (have|has) (\S+ )?(gone home|left for|stepped (out|away)|signed off)|ya no (estan|esta|hay nadie)
    - can not be (reached|patched|put through|connected)|(overnight|unreachable)|no (se encuentra|se encuentran|contesta|contestan)
    - busy|(short|under) ?staffed|saturad\S+
  unless:
    - after hours (HELPER|{agent}|line|SYSTEM)
    - (our|the) hours are ~8 closed (on )?(weekends|DAY)
  maybe:
    - (?<!REFERENCE )(?<!call )(?<!contact )(?<!request )(?<!number )(?<!that )(?<!this )(?<!it )(?<!what )(?<!here )(?<!callback )(is|are|has|have) (in|on|at|out|with|not|still|currently|all|done|finished|only|stepped|gone|left) (?!touch)\S+
    - (ya no|no) (esta|estan|hay|atiende|atienden|trabaja|trabajan)|terminan?|salen?|cierran?|(esta|estan) (en|con|de|fuera)
    - (finish|finishes|finished|leave|leaves|close|closes|start|starts|arrive|arrives|works?|gets? in|comes? in) (at|only|until|from|on)
calls_back:
  match:
    - (will|to|can|going to|should|shall) (\S+ )?(call|ring|phone|dial|contact|reach|text) you|(will|to|can) (\S+ )?(get back to you|return your call|reach out|follow up with you|be in touch|give you a (call|ring)|call (back|this|the number|your))
    - (have|ask|get) ~4 {who} ~3 (call|ring|phone|contact|return)
    - (will|should|can) (get|receive|expect|hear) ~3 (call|callback|back|from)|expect (a|our|their) (call|callback)
    - (scheduled|arranged|requested|booked|set up|logged|put in|created|placed|queued|arranging|scheduling|requesting|schedule|arrange|request|setting up|you down for|added you to) ~3 (callback|call back|return call)
    - (your|the|a) (callback|call back|return call) ~7 (is|has been|will|by|within|between|before|DAY)
    - (le|lo|la|te) (llamara|llamaran|llamaremos|devolvera|devolveran|devolveremos|contactara|contactaran|contactaremos|marcara|marcaran|regresara|regresaran|llame|llamen|llaman|llama (DAY|en|antes|a las|al|a este|esta|de vuelta)|llamamos (DAY|en|antes|a las|esta)|devuelva|devuelvan|devuelve|marca|(va|van|vamos) a (llamar|devolver|contactar|marcar))|se (comunicara|comunicaran|pondra en contacto|pondran en contacto)|nos (comunicaremos|pondremos en contacto)|recibira una llamada|devolucion de (la )?llamada
    - (will|going to) (ring|phone|dial|try) ~3 (number|line|PHONE|cell|you)
    - expect (her|his|the) call
    - will (message|write to|reply to|email|write back to) you ~4 (by|within|before|DAY|when|at|in)|(te|le) (escribira|escribiran|respondera|responderan)
    - (CLINICIAN|NAME|she|he|they|SOMEONE|ROLE) will call (in|by|at|within|before|after|DAY)
  unless:
    - (you can|you could|you may|please|try|you will (need|have) to|feel free to|you should|you to) (\S+ )?(call|calling|phone|reach) {any}
    - (can not|unable to|not able to|do not|will not|no) (\S+ ){0,2}(call|callback|callbacks|le|arrange|schedule)
    - (text|send|email) you (a|the|your) (REFERENCE|link)
    - (window|desk|counter|ventanilla) NUM ~1 call you|call you (in $|up|by name|when (it is|they are|we are) (your turn|ready))
    - (will|to) text you
gives_reference:
  match:
    - REFERENCE ((?!IDENT|PHONE|claim|call us|phone|number is not)[^ .?]+ ){0,7}(\. )?(it is |that is |es )?(CODE|SPELLED|[a-z]+'? (CODE|NUM (?!(oclock|minutes|hours|days|minutos|horas))\S+))
    - REFERENCE ~5 (is|es|es el|sera) ({any} )?NUM|REFERENCE NUM(?! (minutes|hours))
    - (case|caso) (is |es |es el )?(numero |number )?([a-z]+' )?CODE
    - CODE (is|as|es|como) (your|the|su|el) (\S+ )?REFERENCE
    - (quote|mention|give them|use|cite|anote) (number |el )?CODE ~8 REFERENCE
    - REFERENCE (is|es) [a-z]{4,8}' $
  unless:
    - (text|send|email|mail|receive|get|give|texted|enviar\S*|mandar\S*|recibira|llegara|dara) (you |le )?(a|un|una) REFERENCE ~8 (CODE|NUM)
    - REFERENCE ~2 (will (be (sent|texted|emailed)|come|arrive|follow)|by (text|email|mail)|por (mensaje|texto|correo)) ~8 (CODE|NUM)
    - (no|not have a|without a) REFERENCE ~8 (CODE|NUM)
    - (claim|authorization|auth|appointment|booking|order|prescription|payment) REFERENCE ~3 CODE
    - REFERENCE (for|of|de) (the |your |that |su |la )?(claim|authorization|appointment|prescription|payment|cita|reclamacion) ~3 CODE
    - REFERENCE ~5 (our|nuestro) (\S+ )?(number|line|numero) ~2 CODE
    - in (that|this|any|which) case ~2 CODE|en (ese|este|todo) caso ~3 CODE
    - REFERENCE ~3 (go|sent|texted|text) to CODE
reports_failed_transfer:
  match:
    - (transfer|connection|transferencia) ~3 (failed|did not|was not|could not|has failed|dropped|fallo|no se)|(could not|was not able to|was unable to) (complete|connect|transfer|reach|get through)|nobody (picked up|answered|is (answering|picking up))|no (pude|se pudo|fue posible) (transferir|completar|comunicar|conectar)\S*|nadie (contesto|contesta|respondio)
    - (extension|line|linea|number|DESK) (is not|did not|does not|no) (answer\S*|respond\S*|contesta|responde)|(transfer|transferencia) (error|fallida|unsuccessful|timed out)|unable to complete|no answer|sin respuesta|^ error
reports_fault:
  match:
    - technical (problem|problems|issue|issues|difficulty|difficulties|trouble|error)|something (has )?(went|gone) wrong|(an|SYSTEM) error|(having|run into|ran into) (\S+ )?(trouble|problem|problems)|SYSTEM (is|went) (down|unavailable)|(have|need) to (end|disconnect)
    - (problema|problemas|falla|fallo|dificultades|error) (tecnic\S+|del SYSTEM)|algo (salio mal|fallo)|un error|(tengo que|debo) (terminar|finalizar|cortar)
