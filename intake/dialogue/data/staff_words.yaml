# Lines that the site writes for a staff member on the tablet. The Spanish is machine-written.
joined:
  en: This is {name} from the clinic staff. I am a person, and I have joined this chat.
  es: Soy {name}, del personal de la clínica. Soy una persona y me uní a esta conversación.
asks:
  en: "I need to check one answer with you. {question}"
  es: "Necesito revisar una respuesta con usted. {question}"
left:
  en: "{name} has left this chat."
  es: "{name} salió de esta conversación."
