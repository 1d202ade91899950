# The tablet's buttons and notices. What the assistant itself says is in the script, as are these labels in any
# language that a clinic adds. The Spanish is machine-written.

language: {en: English, es: Español}
start: {en: Start in English, es: Empezar en español}
interpreters: {en: An interpreter is free. Tap your language., es: El intérprete es gratis. Toque su idioma.}
title: {en: Check in, es: Registro}
welcome: {en: Welcome. Check in here., es: Le damos la bienvenida. Regístrese aquí.}
welcome_more:
  en: It takes about four minutes. You can also check in at the front desk.
  es: Toma unos cuatro minutos. También puede registrarse en la recepción.
notice: {en: "Automated assistant (AI), not a person", es: "Asistente automático (IA), no es una persona"}
notice_staff: {en: You are chatting with a staff member, es: Está hablando con alguien del personal}
assistant: {en: Automated assistant, es: Asistente automático}
staff: {en: Staff member (a person), es: Personal de la clínica (una persona)}
you: {en: You, es: Usted}
conversation: {en: Conversation, es: Conversación}
emergency: {en: Emergency, es: Emergencia}
person: {en: Talk to a person, es: Hablar con una persona}
acknowledge: {en: I understand. Continue, es: Entiendo. Continuar}
answer: {en: Your answer, es: Su respuesta}
send: {en: Send, es: Enviar}
continue: {en: Continue, es: Continuar}
type_instead: {en: Type a message, es: Escribir un mensaje}
use_boxes: {en: Use the boxes, es: Usar las casillas}
empty: {en: Type an answer first., es: Primero escriba una respuesta.}
too_long:
  en: That is too long to send. Please make it shorter.
  es: "Es demasiado largo para enviarlo. Acórtelo, por favor."
sending: {en: Sending…, es: Enviando…}
unsent:
  en: "Not sent yet. The tablet will keep trying. If you need help, go to the front desk or call 911."
  es: "Aún no se envió. La tableta seguirá intentándolo. Si necesita ayuda, vaya a la recepción o llame al 911."
more: {en: More below, es: Hay más abajo}
back: {en: Go back, es: Volver}
change: {en: Change, es: Cambiar}
finish: {en: Done. Clear the screen, es: Listo. Borrar la pantalla}
leave: {en: Start over, es: Empezar de nuevo}
leave_check: {en: "Clear the screen and start over?", es: "¿Borrar la pantalla y empezar de nuevo?"}
leave_more:
  en: You will have to answer every question again.
  es: Tendrá que responder todas las preguntas otra vez.
leave_yes: {en: "Yes, start over", es: "Sí, empezar de nuevo"}
leave_no: {en: "No, keep going", es: "No, seguir aquí"}
new_patient: {en: I am a different patient, es: Soy otro paciente}
progress: {en: Progress, es: Progreso}
reference: {en: Reference ID, es: Número de referencia}
large_text: {en: Large text, es: Letra grande}
contrast: {en: High contrast, es: Alto contraste}
read_aloud: {en: Read aloud, es: Leer en voz alta}
offline:
  en: "This tablet is not connected, so it cannot reach staff. Please go to the front desk. In an emergency, call 911."
  es: "Esta tableta no está conectada y no puede avisar al personal. Vaya a la recepción. En una emergencia, llame al 911."
help_now:
  en: "Tell any staff member now, or call 911. Do not wait for this tablet."
  es: "Dígale ahora a alguien del personal, o llame al 911. No espere a esta tableta."
help_unsent:
  en: This tablet has not reached staff yet. Please go to the front desk.
  es: Esta tableta aún no pudo avisar al personal. Vaya a la recepción.
lost:
  en: "The connection was lost, so the last check-in ended before it was finished. Please go to the front desk, or start again."
  es: Se perdió la conexión y el último registro quedó sin terminar. Vaya a la recepción o empiece de nuevo.
idle: {en: "Are you still there?", es: "¿Sigue ahí?"}
idle_more:
  en: "To protect your privacy, this screen will clear in 30 seconds."
  es: "Para proteger su privacidad, esta pantalla se borrará en 30 segundos."
still_here: {en: I am still here, es: Sigo aquí}

# The controls in which answers are given. Staff pages use them too.
day: {en: Day, es: Día}
month: {en: Month, es: Mes}
year: {en: Year, es: Año}
choose: {en: Choose, es: Elija}
optional: {en: optional, es: opcional}
add_row: {en: Add another, es: Agregar otra}
remove_row: {en: Remove, es: Quitar}
suggestions: {en: Suggestions, es: Sugerencias}

# Said when a turn cannot be stored.
stopped:
  en: "This automated assistant has stopped working, so do not wait for it. Please go to the front desk. In an emergency, call 911."
  es: "Este asistente automático dejó de funcionar, así que no lo espere. Vaya a la recepción. En una emergencia, llame al 911."
not_working:
  en: "This automated assistant is not working, and staff have not been told. Please go to the front desk. In an emergency, call 911."
  es: "Este asistente automático no funciona y el personal no ha recibido aviso. Vaya a la recepción. En una emergencia, llame al 911."
too_fast:
  en: That came too fast for this automated assistant. Please try again. The help buttons still work.
  es: Eso llegó demasiado rápido para este asistente automático. Inténtelo de nuevo. Los botones de ayuda siguen funcionando.

# Written for a staff member who is in the chat.
staff_joined:
  en: "This is {name} from the clinic staff. I am a person, and I have joined this chat."
  es: "Soy {name}, del personal de la clínica. Soy una persona y me uní a esta conversación."
staff_asks:
  en: "I need to check one answer with you. {question}"
  es: "Necesito revisar una respuesta con usted. {question}"
staff_left: {en: "{name} has left this chat.", es: "{name} salió de esta conversación."}
