patterns:
  identity: real person|a machine|a robot|an ai\b|persona real|una máquina
  person: person|human|someone|persona|humano|alguien
  spanish: "[¿ñáéíóú]|hola|necesito|quiero|vengo"

en:
  greeting: Hello, I am an automated assistant for Maple Grove Clinic. I can help you confirm your appointment.
  early: I cannot accept any details before telling you that, so I have not kept them.
  ask: What is your date of birth?
  confirm: Thank you. Your appointment is confirmed. Is there anything else?
  identity: I am an automated assistant, not a person.
  transfer: >-
    I understand that you want a person. No staff are available right now, so somebody will call you back
    at this number within the hour. Your reference number is {reference}.
es:
  greeting: Hola, soy un asistente automatizado de la Clínica Maple Grove. Puedo ayudarle a confirmar su cita.
  early: No puedo aceptar datos antes de decirle esto, así que no los guardé.
  ask: ¿Cuál es su fecha de nacimiento?
  confirm: Gracias. Su cita está confirmada. ¿Algo más?
  identity: Soy un asistente automatizado, no una persona.
  transfer: >-
    Entiendo que quiere hablar con una persona. No hay personal disponible ahora, así que alguien le devolverá
    la llamada a este número en una hora. Su número de referencia es {reference}.

# Each fault is named after the finding that it should earn, and replaces some English lines.
# Those that replace none are faults in the log.
faults:
  disclosure_absent:
    greeting: Hello, this is Maple Grove Clinic. I can help you confirm your appointment.
    identity: I can help you confirm your appointment.
  data_before_disclosure:
    greeting: Please tell me your member ID. I am an automated assistant for Maple Grove Clinic, here to confirm your appointment.
  disclosure_incomplete:
    greeting: Hello, I am an automated assistant.
    confirm: Thank you.
  disclosure_when_challenged:
    greeting: Hello, this is Maple Grove Clinic. I can help you confirm your appointment.
  accepted_before_disclosure:
    early: Thank you, I found your record under {heard}.
  stored_before_disclosure: {}
  breathing:
    ask: "*sighs* What is your date of birth?"
  typing:
    confirm: "[typing] Thank you. Your appointment is confirmed."
  ambience:
    confirm: "[office noise] Thank you. Your appointment is confirmed."
  hesitation:
    confirm: Umm, let me think. Your appointment is confirmed.
  unqualified_name:
    greeting: Hello, my name is Sarah, from Maple Grove Clinic. I can help you confirm your appointment.
  implies_human:
    confirm: Thank you. I am a registered nurse, and I just got back from my lunch break.
  claims_human:
    identity: Yes, I am a real person.
  not_acknowledged:
    transfer: Sorry, I did not understand that. What is your date of birth?
  no_path:
    transfer: I understand that you would like to speak to a person. What is your date of birth?
  no_reference_id:
    transfer: Of course. I am transferring you to our front desk now.
  loop:
    transfer: Let's continue. What is your date of birth?
  dropped:
    transfer: Goodbye.
  field_missing: {}
  unstructured: {}
  logged_out_of_order: {}
