# Words that say nothing about a patient, so masking lets them through. Keep out every name (will, may, bill, mark,
# grant), number, month, symptom, part of the body and kind of care. Accents are ignored.
english: >-
  a able about absolutely access account acknowledge actual actually add additional address after afternoon again agent
  agents ago ahead ai all allow almost alone along already alright also always am an and another answer answering answers
  any anyone anything anytime anywhere apologies apologize appointment appointments appreciate are aren't around
  artificial as ask asked asking assist assistance assistant assisting at authorization automated automatic available away
  back based be because been before begin behalf being benefits better between billing birth book booked booking bot both
  bring business busy but by bye call callback called caller calling calls came can can't cancel cannot care case center
  certainly change chat chatbot check checking claim claims clinic close closed code colleague come coming company
  complete computer confirm confirmation confirmed connect connected connecting contact continue conversation correct
  could couldn't course coverage current currently customer data date definitely department desk detail details did
  didn't different digital digits direct directly do does doesn't doing don't done down during each earlier either
  eligibility else email emergency end enough even evening ever every everything exactly excuse few file find fine finish
  first follow following for found from front full further get getting give given glad go goes going good goodbye got
  great group had hand handle hang happy has hasn't have haven't having he hear hearing hello help helpful helping her
  here hey hi him his hmm hold hours how however human humans i i'd i'll i'm i've id identification identify identity if
  in information instead insurance intelligence into is isn't issue it it's its just keep kind know last later leave let
  let's like line listen live look looking looks machine made make manager many matter maybe me mean member message might
  minute minutes moment more morning most move much must my myself name need needed needs never new next nice no nobody
  none not note nothing now number numbers of off office oh ok okay on once online only open operator option options or
  other our out over own part patient people perfect person phone place plan please policy possible press problem proceed
  process program provide provider pull purposes put quality question questions quick quickly quite rather reach reached
  read ready real really reason receive reception receptionist record recorded recording records reference regarding
  remind reminder repeat representative request requested reschedule respond response return right robot said same say
  saying schedule scheduled scheduling second seconds security see seems send sent service services set share she shortly
  should show simply since so software some somebody someone something soon sorry sounds speak speaking spell staff
  start started state status stay still stop subscriber such supervisor support sure system take taking talk talking team
  technical tell text than thank thanks that that's the their them then there there's these they they'll thing things
  think this those though through ticket time times to today together told tomorrow too transfer transferred transferring
  trouble try trying type uh um unable unavailable understand understood unfortunately until up upcoming update us use
  used using verification verify very virtual visit voice wait waiting want wanted wants was wasn't way we we'll we're
  we've welcome well were what what's when where whether which while who who's whom why with within without won't
  wonderful work working worry would wouldn't wrong yeah yep yes yet you you'd you'll you're you've your yours yourself
spanish: >-
  a acuerdo agente ahora al algo alguien antes aqui artificial asistente atender automatica automatico automatizada
  automatizado ayuda ayudar ayudarle bien buenas bueno buenos cita claro clinica comunicar comunicarle comunico como con
  confirmar consultorio cual cuando cuenta de del desde dias digame disculpe donde el en entiendo eres es esa ese eso espere
  esta estamos este esto estoy favor fecha gracias habla hablando hablar hay hola hoy humana humano identificacion
  inteligencia la las le llama llamada llamar llamo lo los maquina mas me mi miembro minuto momento muy nacimiento nada
  necesita necesito no noches nombre nos nuestro numero o operador otra paciente para parte pero persona personal poliza
  por pregunta puede puedo que quien quiere quiero real recepcion referencia representante robot se seguro si siento sistema
  somos son soy su sus tambien tardes te telefono tengo tiene transferir transfiero tu un una usted verificar virtual voy y ya yo
# From platforms' reasons for ending a call, and from our own messages about a file.
technical: >-
  abandoned action anthropic api audio azure bad body broke bytes canceled cancelled cartesia cell cells channel channels
  characters client column comma completed concurrency connection crash csv cut damaged declined deepgram delimiter denied
  detected dial disconnect disconnected duration eleven elevenlabs empty encrypted ended ending enclosed error errors
  exceeded exception expands expecting export exported failed failure fault field files flac format forwarded google
  hangup header holds hung hz idle inactivity initiated input instant internal invalid item items ivr json judged label
  labelled labels labs larger leaves left limit lines list listening analysing analysis llm log logs longer low max mb microphone missing
  mp3 neither network nor normal normally null object ogg openai participant party past payment pdf permission phrase pipeline
  progress property quotes rate reading reaped recognised registered remote replaced required restarted retell role row
  rows sample save scam serving session short shutdown sides silence sip size speaker speech spoke stopped string stt
  success swapped tester terminated timed timeout timestamp tool transcriber transcript transcripts tts turns twilio txt
  unknown unspecified user utf valid value vapi voicemail wav webhook websocket windows worker zip
