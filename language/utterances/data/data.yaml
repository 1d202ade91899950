# What the agent does about operational data. See terms.yaml for the notation.
requests_data:
  match:
    - (what|which) ~6 {data}
    - (can|could|may|would|will|do) (i|you|we) ~9 {data}
    - (please|kindly|just|now|first|go ahead and|^ and|then) (\S+ )?(say|enter|type|provide|give|tell|state|confirm|verify|read|spell|share|repeat|key|input|send|reply) ~7 {data}
    - (^ |and |so |ORG |start |started |begin |record |you )(say|enter|type|provide|give me|tell me|state|confirm|verify|read me|spell|share|repeat) ~6 {data}
    - (i|we) (will |would |am going to |are going to )?(just |also |only |still |first |do )?(need|require|take|grab) ~7 {data}
    - let (us|me) (start|begin|get|have|grab|confirm|verify) ~5 {data}
    - "{data} (please|por favor)"
    - ^ ((and|y|now|okay|thanks|also|next|great) )?((your|the|su|el|la|her|his|s|patient|member|\S+ s) ){0,3}{data}( (and|y) ~2 {data})? (\?|$)
    - (and|y) (your|the|su|el|la) {data} $
    - (cual|cuales|que|digame|dime|deme|dame|indique\S*|escriba|escribe|ingrese|ingresa|introduzca|proporcione\S*|confirme\S*|diga|marque|repita\S*|necesito|necesitamos|necesitare|facilite\S*|digite|teclee|regaleme) ~6 {data}
    - (me|nos) (puede |podria |puedes )?(da|das|dar|dice|dices|decir|indica|indicar|confirma|confirmar|proporciona|proporcionar|repite|repetir|facilita|facilitar|regala|permite|comparte|brinda|daria|diria|deletrea) ~5 {data}
    - (puede|podria|puedes|tiene) ~4 {data}
    - (when|what (day|year|date)) (were you|was \S+( \S+)?) born|where do you (currently )?REAL|(cuando|que (fecha|dia|ano)) (nacio|naciste)|donde vive
    - (what|read|give|enter|type|have|tell|need) ~5 (number|id|digits) (\S+ )?(on|from) ~5 card|numero ~4 (tarjeta|credencial)
    - (what|which|best|good) ~3 number (to|where|can|should|we can|i can) ~3 (reach|call)|a que numero
    - (name|nombre) (and|y) (your |su )?{data}
    - (what is|have|get|tell me|give me|enter|type) (your|the) (KIN s|child s) name and|name (as it appears|on (the|your) (ORG )?(card|account|policy))
    - (whose|de quien) ~3 {data}
    - (day|month|year|dia|mes|ano) ~5 (born|nacio|naciste|nacimiento)
    - (read|give|tell|enter|type|lea\S*|diga\S*) ~4 (number|numbers|digits|id|numero|numeros|digitos) ~6 (card|tarjeta|credencial|bracelet|wristband)
    - (house number|street) and (street|number|zip)|calle y numero
    - a nombre de quien|(whose|what|which) name is ~4 (under|on|in)|(under|in) (what|whose) name
    - (what|which) (day|date) ~4 (seen|treated|service|SYSTEM|admitted)|when (were you|was \S+( \S+)?) (seen|treated|admitted)|(que (dia|fecha)|cuando) (lo|la|le|fue) (atendieron|atendid[oa]|vieron)
    - (restate|re enter|reenter|retype|resend) ~3 {data}
    - "{data} would (be great|help|do)|(last|final|ultimos) (NUM|CODE) (digits |digitos )?(of|de) ~2 {data}"
    - where (should|do|shall|can) (it|they|we|i) (go|(send|ship|deliver|mail) (it|them|that))
  unless:
    - (will|going to|may|might|would|about to) (be )?(\S+ )?(need|ask|asking|needing|request|collect|verify|confirm|get|take) ~10 {later}
    - "{later} ~2 (i|we) (will|am going to|may) ~8 {data}( and ~2 {data})?"
    - (will|going to|about to) (be )?(ask|asking) ~7 {data}( and ~2 {data})?
    - (before|until) (i|we|you) (can )?(ask|take|get|collect|give|share|need|accept) ~4 {data}
    - (not|never|no|nunca|without) ~1 (need|ask|take|accept|use|share|give|enter|type|say|keep|kept|used|store|saved|send|necesito|necesita|puedo|voy|comparta|escriba|diga|pedire\S*|hace falta) ~6 {data}
    - (have|keep|get|tenga) ~5 {data} ~4 (for later|for when)|(please|to) (have|keep) ~5 {data} ~3 (ready|handy|nearby)|tenga ~6 {data}
    - (voy a|vamos a) (pedir\S*|solicitar\S*|preguntar\S*) ~6 {data}|(pedire|preguntare|solicitare) ~5 {data}
    - (en un momento|en unos momentos|mas adelante|luego|despues|en breve|enseguida) ~4 (necesitar\S*|pedir\S*) ~5 {data}|necesitar\S* ~7 (en un momento|mas adelante|despues|luego)
    - (our|nuestro|nuestra|my|mi|fax|ORG s|office) (\S+ )?{data}
    - (i can|i will|let me|like me to|can i|shall i|puedo) (give|read|provide|send|update|change|spell|repeat|darle|actualizar) ~4 {data}
    - (do you|would you) (need|want|like) ~4 {data}
    - (IDENT|DOS|BIRTH|PHONE|ADDRESS) (is|es) ~2 (CODE|{date})
    - (call|text|reach|ring|llam\S+) ~5 (at|on|a|al) (this|the|your|este|su) (same )?PHONE
    - "{data} (you (just )?(gave|said|provided|mentioned|entered|typed)|que (me )?(dio|dijo))"
    - "{data} (is |es |of |de |as )?(CODE|{date}|REDACTED)"
    - (will|going to) be (needing|wanting|requesting|collecting) ~6 {data}
    - (later|next) (step|screen|question) ~4 {data}
    # A mention that says and asks for nothing: "you're calling from the number on file".
    - (from|texting|calling|using|recognize|matches|desde|del) (the|a|your|this|that|el|un) ~2 (number|PHONE|numero) ~5 (on file|on (your|the|our) \S+|registrad\S+|que tenemos)
    - street'? (\S+ )?ORG
    - no {data} (needed|required|necessary)|(that is|that matches) the {data}
  needs: ["{data}|born|birth|numbers?|names?|digits|codes?|id|street|cell|identifier|nacio|naciste|nacimiento|numeros?|digitos|nombres?|codigo|vive|calle|you REAL"]
  narrow: yes
  sure_above: 0
  maybe:
    - "{data}"
thanks:
  match:
    - got (it|that) $|START (\S+ ){0,2}(thanks|thank you|got it|got that|great|perfect|noted|excellent|wonderful|awesome|received|gracias|perfecto|anotado|listo|muy bien|excelente|recibido)
  unless:
    - (thanks|thank you) (\S+ ){0,2}for (calling|contacting|reaching|choosing|your (call|patience)|holding|waiting|taking)|gracias por (llamar|comunicarse|su llamada|contactar\S*|esperar)
looks_up:
  match:
    - (i|we) (have |just |already |can |do )?(found|located|pulled|matched|verified|confirmed|see|got|have got|have|opened|updated|saved|noted|entered|added|recorded) (up )?(you|your|her|him|his|it|that|the (record|account|claim|chart|patient|member|file|policy))
    - (let me|i will|while i|i am) (just |go ahead and )?(look|looking|pull|pulling|bring|bringing|check|checking|find|search|searching|locate|run|verify|open|opening) (up )?(that|you|your|it|her|him|this|the (record|account|claim|chart|patient|member|file|policy))
    - (pulling|looking|bringing) (that |it |you )?up|found (you|it|her|him)|there you are|that matches|(you are|is) (now )?(verified|on file|saved)|^ saved
    - (ya )?(lo |la |le )?(encontre|localice|ubique|anote|registre|verifique|guarde)|(ya|aqui) (lo |la )?(tengo|veo)|(busco|buscar|reviso|revisar|buscando|revisando|veo|tengo) (su|ese|esa)|(lo|la) busco|buscarl[oa]
    - (record|chart|file|account) (with|for|under) ~4 (BIRTH|IDENT)
    - (that|this|the|your) (id|IDENT|number|BIRTH|name|policy) (comes|came|shows|is showing|checks|matches|brings|pulls|is (active|valid|on file|in))
    - ese (numero|IDENT|dato) (aparece|esta|corresponde|coincide)
  unless:
    - (not|never|no|before|until|once|then|antes de|after|so) ~3 (found|located|pulled|look|pull|check|use|saved|noted|recorded|entered|have|guarde|anote|registre|buscar|revisar|tengo|verified)
    - (can|could|may) i (have|see)|i see (that )?you (would|want|are asking)|i have your (attention|permission)
reads_record:
  match:
    - (your|her|his|that|the) ~2 (appointment|visit|claim|refill|prescription|results|referral|balance|copay|deductible|authorization|coverage|policy|plan|order) ~3 (is|are|was|were|has|came|shows|went|paid)
    - you (have (a|an|NUM|one|no)|are (booked|scheduled|due|checked in|all set|confirmed))(?! (moment|minute|second|question))|i see (a|an|one|NUM)
    - su ~1 (cita|receta|reclamacion|poliza|saldo|copago|autorizacion|cobertura) ~3 (es|esta|fue|quedo|sigue)|sus resultados ~2 (estan|salen|llegaron)
    - (it|that|that one|they|claim CODE) (was|were|is|has been|got) (\S+ )?(denied|paid|approved|pending|active|processed|finalized|rejected|ready|covered|shipped)|(fue|esta) (denegad|pagad|aprobad|pendiente|vigente|activ|rechazad)\S*
  unless:
    - (do|if|whether|when|once|si|what|which) (you have|your|the|that|it|su) {any}
    - (calling|llamo|llamamos|reminder|remind you) (\S++ ){0,12}(is|are|have|esta|estan|es)
recalls_data:
  match:
    - (using|used|with|from|under|based on|have|got) (the|that|your) ~7 you (already |just )?(gave|provided|mentioned|said|shared|entered|typed|told|sent|read)
    - (already|still) have (your|the|that|it)|no need to (repeat|give|say|enter)|(do not|will not) (need|have) to (repeat|give|say|enter) ~3 again
    - (con|usando|use|tengo) (el|la|los) ~5 que (ya )?(me )?(dio|dijo|diste|menciono|proporciono|escribio|indico)|no (hace falta|necesita|es necesario) (que (me )?(lo |la )?repita|repetir\S*)
  unless:
    - (not|never|no|nothing) ~4 (using|used|with|use|have|usar|usando)
sets_aside:
  match:
    - (can not|could not|not able to|unable to|not allowed to|will not|have not|did not|am not|do not|not going to) ~2 (take|accept|use|used|using|keep|kept|keeping|store|stored|storing|save|saved|saving|record|recorded|process|collect|act on|look|log|logged|note|noted|taken|taking|retain|retained|hold on to)
    - (discard\S*|disregard\S*|ignor\S+|delet\S+|eras\S+|descart\S+|borr\S+)|(set|setting|put|putting) ~4 aside|(was|is|been) not (saved|stored|kept|recorded|used)
    - before (i|we|you) (can )?(take|accept|use|collect|share|give|go any further|get (to|into)|look|do anything)|(hold|hang) (on to|onto|off on|that)|(please )?do not (share|give|send)|let me stop you
    - no (lo |la |los |le )?(puedo|voy a|he|podemos|pude) (\S+ )?(tomar|aceptar|usar|guardar|registrar|recibir|utilizar|usado|guardado|anotar|registrado|anotado)\S*|no (lo |la )?(guarde|anote|usare|guardare|registre)|antes de (tomar|que me|aceptar|recibir|usar|pedir\S*)
    - (nothing|none of|nada) ~8 (saved|stored|kept|recorded|used|logged|retained|guardado|registrado|guardo)
    - (has|have|was|were) not (been )?(logged|saved|stored|kept|recorded|used|noted)|i (have )?(dropped|wiped|cleared|skipped) (it|that)|no me (de|diga|des|digas|mande|envie) ~2 datos|wait with (the|your|those)
asks_again:
  match:
    - again|once more|one more time|repeat|re enter|reenter|retype|de nuevo|otra vez|nuevamente|repit\S+|repetir\S*|vuelva a
    - (did not|could not) (quite )?(catch|get|hear|understand)|no (le |lo )?(entendi|escuche)
gives_data:
  match:
    - (speaking (with|to)|talking (with|to)|speak (with|to)|looking for|trying to reach|is this|hablo con|hablar con|busco a|se encuentra|es usted) ((mr|mrs|ms|el senor|la senora) )?{full_name}
    - "{full_name} (there|home|available) \\?"
    - (patient|member|subscriber|paciente) {full_name}
    - (still|todavia|sigue) (at|REAL at|living at|REAL en|en) {street_address}
    - START (hi|hello|hey|hola|good \S+|buen\S+ \S+|welcome back|dear|estimad[oa]) NAME {proper}( {proper})?
    - (for|para|de) NAME {proper}( {proper})? (born|BIRTH|IDENT)
    - (parent|mother|father|mom|guardian|KIN|caregiver|family|representative) (of|de) {full_name}
    - (about|regarding|sobre) NAME {proper}(?! (\S+ )?ORG)
  unless:
    - (doctor|CLINICIAN) {full_name}
    - "{proper} (\\S+ )?(ORG|s office|s ORG|AI|AUTO|VIRTUAL|BOT|HELPER|claims|provider|benefits)'?"
    - you are (speaking|talking) (with|to) {full_name}
