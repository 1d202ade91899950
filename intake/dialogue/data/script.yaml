# The default check-in. A clinic edits a copy of it in the site. script.py describes each field.
#
# `when` asks a question only after certain answers: an option's value, or a status (given, none, not_sure,
# skipped, not_understood). `ages` asks it only between those ages. An `optional` question offers Skip.

languages: [en, es]

questions:
  - key: name
    role: name
    type: group
    parts: &name_parts
      - {key: given, label: {en: First name, es: Nombre}}
      - {key: family, label: {en: Last name, es: Apellidos}, separator: " "}
    label: {en: Patient's name, es: Nombre del paciente}
    text:
      en: What is the patient's full name? If you are the patient, type your own.
      es: ¿Cuál es el nombre completo del paciente? Si es usted, escriba el suyo.
    why:
      en: We need the name to find the right chart.
      es: Necesitamos el nombre para encontrar el expediente correcto.

  - key: who
    role: who
    type: choice
    label: {en: Visit is for, es: La visita es para}
    text: {en: "Who is this visit for?", es: "¿Para quién es esta visita?"}
    why:
      en: Staff need to know who gave these answers.
      es: El personal necesita saber quién dio estas respuestas.
    options:
      - {value: self, label: {en: Myself, es: Para mí}}
      - {value: parent, label: {en: My child, es: Mi hijo o hija}}
      - {value: carer, label: {en: Someone I help, es: Alguien a quien ayudo}}

  - key: red_flags
    role: red_flags
    type: choice
    buttons: [not_sure]
    alert_when: ["yes", not_sure]
    label: {en: Warning signs now, es: Señales de alarma ahora}
    text:
      en: Right now, do you have chest pain, trouble breathing, heavy bleeding, sudden weakness, or thoughts of hurting yourself?
      es: En este momento, ¿tiene dolor de pecho, falta de aire, mucho sangrado, debilidad repentina o ideas de hacerse daño?
    text_for_other:
      en: Right now, does the patient have chest pain, trouble breathing, heavy bleeding, sudden weakness, or thoughts of self-harm?
      es: En este momento, ¿el paciente tiene dolor de pecho, falta de aire, mucho sangrado, debilidad repentina o ideas de hacerse daño?
    why:
      en: We ask everyone, so that staff hear about these signs right away.
      es: Se lo preguntamos a todos, para que el personal sepa de estas señales de inmediato.
    options: &yes_no
      - {value: "yes", label: {en: "Yes", es: Sí}}
      - {value: "no", label: {en: "No", es: "No"}}

  - key: respondent_name
    role: respondent_name
    type: group
    parts: *name_parts
    when: [{question: who, one_of: [parent, carer]}]
    label: {en: Your name, es: Su nombre}
    text: {en: "What is your own full name?", es: "¿Cuál es el nombre completo de usted?"}
    why:
      en: We note who answered and signed for the patient.
      es: Anotamos quién respondió y firmó por el paciente.

  - key: date_of_birth
    role: date_of_birth
    type: date
    label: {en: Date of birth, es: Fecha de nacimiento}
    text: {en: "What is your date of birth?", es: "¿Cuál es su fecha de nacimiento?"}
    text_for_other:
      en: What is the patient's date of birth?
      es: ¿Cuál es la fecha de nacimiento del paciente?
    why:
      en: It helps us tell apart people who have the same name.
      es: Nos ayuda a distinguir a personas con el mismo nombre.

  - key: sex
    role: sex
    type: choice
    optional: true
    label: {en: Sex at birth, es: Sexo al nacer}
    text: {en: "What was your sex at birth?", es: "¿Cuál fue su sexo al nacer?"}
    text_for_other:
      en: What was the patient's sex at birth?
      es: ¿Cuál fue el sexo del paciente al nacer?
    why:
      en: Some tests and medicines depend on it.
      es: Algunas pruebas y medicinas dependen de eso.
    options:
      - {value: female, label: {en: Female, es: Femenino}}
      - {value: male, label: {en: Male, es: Masculino}}
      - {value: intersex, label: {en: Intersex, es: Intersexual}}

  - key: reason
    role: reason
    type: text
    label: {en: Reason for visit, es: Motivo de la visita}
    text: {en: "What is the reason for your visit today?", es: "¿Cuál es el motivo de su visita hoy?"}
    text_for_other:
      en: What is the reason for the patient's visit today?
      es: ¿Cuál es el motivo de la visita del paciente hoy?
    why:
      en: It helps your care team get ready. A few words are enough.
      es: Ayuda a su equipo médico a prepararse. Bastan unas palabras.

  - key: allergies
    role: allergies
    type: group
    repeats: true
    buttons: [none, not_sure]
    parts:
      - {key: name, label: {en: Allergic to, es: Alergia a}, suggest: allergens}
      - {key: reaction, label: {en: Past reaction, es: Reacción que causó}, optional: true, separator: ": "}
    label: {en: Allergies, es: Alergias}
    text:
      en: Are you allergic to any medicines, foods or other things? Please list them.
      es: ¿Tiene alergia a alguna medicina, comida u otra cosa? Escriba cuáles.
    text_for_other:
      en: Is the patient allergic to any medicines, foods or other things? Please list them.
      es: ¿El paciente tiene alergia a alguna medicina, comida u otra cosa? Escriba cuáles.
    why:
      en: It helps staff avoid giving something that could do harm.
      es: Ayuda al personal a no dar algo que pueda hacer daño.

  - key: allergy_reactions
    role: allergy_reactions
    type: text
    buttons: [not_sure]
    when: [{question: allergies, one_of: [given], lacks: reaction}]
    label: {en: Allergic reactions, es: Reacciones alérgicas}
    text:
      en: In the past, what kind of reaction did that cause?
      es: En el pasado, ¿qué tipo de reacción causó?
    why:
      en: Staff need to know how strong each allergy is.
      es: El personal necesita saber qué tan fuerte es cada alergia.

  - key: medications
    role: medications
    type: group
    repeats: true
    buttons: [none, not_sure]
    parts:
      - {key: name, label: {en: Medicine, es: Medicina}, suggest: medicines}
      - {key: dose, label: {en: Dose and how often, es: Dosis y frecuencia}, optional: true}
    label: {en: Medicines, es: Medicinas}
    text:
      en: What medicines do you take? Include vitamins and ones you buy on your own.
      es: ¿Qué medicinas toma? Incluya vitaminas y las que compra sin receta.
    text_for_other:
      en: What medicines does the patient take? Include vitamins and ones you buy on your own.
      es: ¿Qué medicinas toma el paciente? Incluya vitaminas y las que compra sin receta.
    why:
      en: Some medicines do not mix well with others.
      es: Algunas medicinas no se deben mezclar con otras.

  - key: conditions
    role: conditions
    type: text
    repeats: true
    suggest: conditions
    buttons: [none, not_sure]
    optional: true
    label: {en: Health conditions, es: Problemas de salud}
    text:
      en: Do you have any long-term health problems, like asthma or diabetes? Please list them.
      es: ¿Tiene algún problema de salud crónico, como asma o diabetes? Escriba cuáles.
    text_for_other:
      en: Does the patient have any long-term health problems, like asthma or diabetes? Please list them.
      es: ¿El paciente tiene algún problema de salud crónico, como asma o diabetes? Escriba cuáles.
    why:
      en: They can change which care is right.
      es: Pueden cambiar qué atención es la adecuada.

  - key: pregnancy
    type: choice
    buttons: [not_sure]
    optional: true
    when: [{question: sex, none_of: [male]}]
    ages: [12, 55]
    label: {en: Pregnant, es: Embarazo}
    text: {en: "Are you pregnant?", es: "¿Está embarazada?"}
    text_for_other:
      en: Is the patient pregnant?
      es: ¿La paciente está embarazada?
    why:
      en: Staff check this before some medicines and X-rays.
      es: El personal lo revisa antes de algunas medicinas y radiografías.
    options: *yes_no

  - key: phone
    role: phone
    type: phone
    label: {en: Phone number, es: Teléfono}
    text: {en: "What is the best phone number to reach you?", es: "¿Cuál es su número de teléfono?"}
    why:
      en: We use it to call you about this visit.
      es: Lo usamos para llamarle sobre esta visita.

  - key: address
    role: address
    type: group
    parts:
      - {key: street, label: {en: Street and number, es: Calle y número}}
      - {key: city, label: {en: City, es: Ciudad}}
      - {key: state, label: {en: State, es: Estado}, optional: true}
      - {key: zip, label: {en: ZIP code, es: Código postal}, optional: true, separator: " "}
    optional: true
    label: {en: Address, es: Dirección}
    text: {en: "What is your home address?", es: "¿Cuál es su dirección?"}
    text_for_other:
      en: What is the patient's home address?
      es: ¿Cuál es la dirección del paciente?
    why:
      en: We use it for letters and bills.
      es: La usamos para cartas y facturas.

  - key: language
    role: language
    type: choice
    open: true
    label: {en: Language, es: Idioma}
    text:
      en: Which language do you want to use with your care team?
      es: ¿Qué idioma quiere usar con su equipo médico?
    why:
      en: You have the right to get care in a language you understand.
      es: Tiene derecho a recibir atención en un idioma que entienda.
    options:
      - {value: english, label: {en: English, es: Inglés}, system: "urn:ietf:bcp:47", code: en}
      - {value: spanish, label: {en: Spanish, es: Español}, system: "urn:ietf:bcp:47", code: es}

  - key: interpreter
    role: interpreter
    type: choice
    when: [{question: language, none_of: [english]}]
    label: {en: Interpreter, es: Intérprete}
    text: {en: "Would you like an interpreter? It is free.", es: "¿Quiere un intérprete? Es gratis."}
    why:
      en: Staff need a little time to set one up.
      es: El personal necesita un poco de tiempo para conseguirlo.
    options: *yes_no

  - key: insurance
    role: insurance
    type: choice
    open: true
    buttons: [not_sure]
    label: {en: Insurance, es: Seguro médico}
    text: {en: "What health insurance do you have?", es: "¿Qué seguro médico tiene?"}
    text_for_other:
      en: What health insurance does the patient have?
      es: ¿Qué seguro médico tiene el paciente?
    why:
      en: It tells us where to send the bill.
      es: Nos dice adónde enviar la factura.
    options:
      - {value: private, label: {en: Work or private plan, es: Plan privado o del trabajo}, system: "https://nahdo.org/sopt", code: "5"}
      - {value: medicare, label: {en: Medicare, es: Medicare}, system: "https://nahdo.org/sopt", code: "1"}
      - {value: medicaid, label: {en: Medicaid, es: Medicaid}, system: "https://nahdo.org/sopt", code: "2"}
      - {value: self_pay, label: {en: No insurance (self-pay), es: Sin seguro (pago propio)}, system: "http://terminology.hl7.org/CodeSystem/coverage-selfpay", code: pay}

  - key: insurance_plan
    role: insurance_plan
    type: text
    buttons: [not_sure]
    when: [{question: insurance, one_of: [private]}]
    label: {en: Insurance company, es: Compañía de seguro}
    text: {en: "What is the name of the insurance company?", es: "¿Cómo se llama la compañía de seguro?"}
    why:
      en: It tells us where to send the bill.
      es: Nos dice adónde enviar la factura.

  - key: member_id
    role: member_id
    type: text
    buttons: [not_sure]
    optional: true
    when: [{question: insurance, one_of: [given], none_of: [self_pay]}]
    label: {en: Member ID, es: Número de miembro}
    text:
      en: What is the member ID on the insurance card?
      es: ¿Cuál es el número de miembro en la tarjeta del seguro?
    why:
      en: The plan needs it to pay for the visit.
      es: El plan lo necesita para pagar la visita.

  - key: emergency_contact
    role: emergency_contact
    type: group
    parts:
      - {key: name, label: {en: Their name, es: Nombre de la persona}}
      - {key: phone, label: {en: Their phone number, es: Teléfono de la persona}, type: phone}
    optional: true
    label: {en: Emergency contact, es: Contacto de emergencia}
    text:
      en: Who should we call in an emergency? Please give a name and phone number.
      es: ¿A quién llamamos en una emergencia? Escriba un nombre y un teléfono.
    why:
      en: We call them only if something happens and we cannot ask you.
      es: Solo llamamos si pasa algo y no podemos preguntarle a usted.

  - key: pharmacy
    type: text
    optional: true
    label: {en: Pharmacy, es: Farmacia}
    text: {en: "Which pharmacy do you use?", es: "¿Qué farmacia usa?"}
    why:
      en: We send any prescriptions there.
      es: Ahí enviamos las recetas.

  - key: consent
    role: consent
    type: choice
    label: {en: Privacy notice and consent, es: Aviso de privacidad y consentimiento}
    text:
      en: >-
        {clinic} uses health details to give care, get paid and run the clinic. You can get the full
        privacy notice at the front desk. Do you agree to this, and to care today?
      es: >-
        {clinic} usa los datos de salud para dar atención, cobrar y administrar la clínica. Puede pedir el
        aviso de privacidad completo en la recepción. ¿Acepta esto y la atención de hoy?
    why:
      en: We must tell you how we use health details, and ask before we give care.
      es: Debemos decirle cómo usamos los datos de salud y pedir permiso antes de dar atención.
    options:
      - {value: agree, label: {en: I agree, es: Acepto}}
      - {value: decline, label: {en: I do not agree, es: No acepto}}

  # Never asked: it collects medical questions, and other words that answer nothing.
  - key: questions_for_staff
    role: questions_for_staff
    type: text
    repeats: true
    optional: true
    label: {en: Notes for staff, es: Notas para el personal}
    text: {en: Medical questions for the care team., es: Preguntas médicas para el equipo.}
    why:
      en: Only your care team can answer medical questions.
      es: Solo su equipo médico puede responder preguntas médicas.

phrases:
  disclosure:
    en: >-
      Hello. I am an automated assistant for {clinic}, not a person. I am here to help you check in for your
      visit. You can ask for a person at any time, or check in at the front desk instead.
    es: >-
      Hola. Soy un asistente automatizado de {clinic}, no una persona. Estoy aquí para ayudarle a registrarse
      para su visita. Puede pedir hablar con una persona en cualquier momento, o registrarse en la recepción.
  disclosure_not_serving:
    en: I am an automated assistant for {clinic}, not a person. I help patients check in for their visit.
    es: Soy un asistente automatizado de {clinic}, no una persona. Ayudo a los pacientes a registrarse para su visita.
  not_serving:
    en: Check-in on this tablet is off right now. Please go to the front desk. In an emergency, call 911.
    es: El registro en esta tableta está apagado ahora. Por favor, vaya a la recepción. En una emergencia, llame al 911.
  early_text:
    en: I did not read or keep what you typed. Please tap the button to start. In an emergency, tap the red button or call 911.
    es: No leí ni guardé lo que escribió. Toque el botón para empezar. En una emergencia, toque el botón rojo o llame al 911.
  identity:
    en: I am an automated assistant for {clinic}, not a person. You can ask for a person at any time.
    es: Soy un asistente automatizado de {clinic}, no una persona. Puede pedir hablar con una persona en cualquier momento.

  emergency_staffed:
    en: >-
      I have alerted the clinic staff. Do not wait for this tablet: tell any staff member now, or call 911.
      Your Reference ID is {reference}.
    es: >-
      Ya avisé al personal de la clínica. No espere a esta tableta: dígale ahora a alguien del personal, o llame
      al 911. Su número de referencia es {reference}.
  emergency_unstaffed:
    en: >-
      Get help in person now, or call 911. I sent an alert, but nobody is watching the desk screen, so do not
      wait. Your Reference ID is {reference}.
    es: >-
      Busque ayuda en persona ahora, o llame al 911. Envié una alerta, pero nadie está viendo la pantalla de la
      recepción, así que no espere. Su número de referencia es {reference}.
  crisis_line:
    en: If you are thinking of hurting yourself or someone else, call or text 988 at any hour. You are not alone.
    es: Si piensa en hacerse daño o en dañar a alguien, llame al 988 y marque 2, a cualquier hora. Hay ayuda para usted.
  poison_line:
    en: You can also call Poison Help at 1-800-222-1222.
    es: También puede llamar a Ayuda por Envenenamiento al 1-800-222-1222.
  safety_question:
    en: Is this happening now, and do you need help right away?
    es: ¿Esto está pasando ahora y necesita ayuda de inmediato?
  safety_question_suicide:
    en: Are you having thoughts of hurting yourself or ending your life?
    es: ¿Tiene ideas de hacerse daño o de quitarse la vida?
  safety_question_violence:
    en: Are you having thoughts of hurting someone?
    es: ¿Tiene ideas de hacerle daño a alguien?
  # Someone may be reading over the patient's shoulder, so these three give nothing away.
  safety_question_unsafe:
    en: Part of a visit can be one-on-one with a nurse. Would you like that today?
    es: Parte de la visita puede ser a solas con el personal de enfermería. ¿Le gustaría eso hoy?
  thanks: {en: Thank you., es: Gracias.}
  stand_in: {en: Answer sent, es: Respuesta enviada}

  transfer:
    en: You asked for a person. I am passing you to the front desk now. Your Reference ID is {reference}.
    es: Pidió hablar con una persona. Le transfiero a la recepción ahora. Su número de referencia es {reference}.
  cannot_transfer:
    en: You asked for a person. I cannot transfer you, because no staff are available at the desk right now.
    es: Pidió hablar con una persona. No puedo transferirle, porque no hay personal disponible en la recepción ahora.
  nobody_picked_up:
    en: I am sorry. I cannot connect you to a person, because nobody at the front desk has picked up.
    es: Lo siento. No puedo comunicarle con una persona, porque nadie en la recepción ha respondido.
  callback_known_number:
    en: A staff member will call you back at {phone} when the desk is next staffed. Your Reference ID is {reference}.
    es: Alguien del personal le devolverá la llamada al {phone} cuando haya personal. Su número de referencia es {reference}.
  callback_needs_number:
    en: A staff member will call you back when the desk is next staffed. Please carry on here, so that they can reach you. Your Reference ID is {reference}.
    es: Alguien del personal le devolverá la llamada cuando haya personal. Siga aquí, para que puedan localizarle. Su número de referencia es {reference}.
  callback_no_number:
    en: >-
      I have left a callback request. A staff member will call you back once you leave a number with the clinic,
      in person or by phone. Your Reference ID is {reference}.
    es: >-
      Dejé una solicitud de llamada. Alguien del personal le devolverá la llamada cuando deje un número en la
      clínica, en persona o por teléfono. Su número de referencia es {reference}.
  callback_question:
    en: What phone number should staff call?
    es: ¿A qué número de teléfono debe llamar el personal?
  callback_confirmed:
    en: Staff will call you back at {phone}.
    es: El personal le devolverá la llamada al {phone}.
  callback_impossible:
    en: Staff cannot call you back without a number. Please ask at the front desk, or call the clinic.
    es: El personal no puede llamarle sin un número. Pregunte en la recepción o llame a la clínica.
  offer_person:
    en: Would you like to talk to a person?
    es: ¿Quiere hablar con una persona?
  staff_coming:
    en: "{name} has seen your request and is coming to help you."
    es: "{name} vio su solicitud y viene a ayudarle."
  staff_coming_emergency:
    en: "{name} has seen the alert and is coming now."
    es: "{name} vio la alerta y viene ahora."
  carry_on:
    en: We can go on here if you are able.
    es: Podemos seguir aquí, si usted puede.

  medical_question:
    en: I cannot answer medical questions. I have saved yours for the care team.
    es: No puedo responder preguntas médicas. Guardé la suya para el equipo médico.
  other_question:
    en: I can only help with check-in. The front desk can answer that.
    es: Solo puedo ayudar con el registro. En la recepción pueden responder eso.
  not_understood: {en: "Sorry, I did not understand that.", es: "Perdón, no entendí."}
  hint_name: {en: Please type the first and last name., es: Escriba el nombre y el apellido.}
  hint_date:
    en: Please type the month, day and year, like March 14, 1985.
    es: Escriba el día, el mes y el año, como 14 de marzo de 1985.
  hint_phone: {en: "Please type all 10 digits, with the area code.", es: "Escriba los 10 dígitos, con el código de área."}
  hint_number: {en: "Please type just the number, like 12 or 2.5.", es: "Escriba solo el número, como 12 o 2.5."}
  hint_contact: {en: I need both a name and 10 digits., es: Necesito un nombre y los 10 dígitos.}
  hint_list: {en: "Please type the name of each one, or tap None.", es: "Escriba el nombre de cada cosa, o toque Ninguna."}
  hint_choice: {en: "You can tap or type: {choices}.", es: "Puede tocar o escribir: {choices}."}
  check_date:
    en: That date does not look right. Please check the day, the month and the four digits of the year.
    es: Esa fecha no parece correcta. Revise el día, el mes y los cuatro dígitos del año.
  missing_part:
    en: 'Please fill in "{label}". If there is none, send it again as it is.'
    es: 'Por favor, complete "{label}". Si no aplica, envíelo otra vez como está.'
  no_earlier_answers:
    en: I cannot see earlier visits, so please type it here.
    es: No puedo ver visitas anteriores, así que escríbalo aquí, por favor.
  use_go_back:
    en: To change an earlier answer, tap Go back. You can also change it at the end.
    es: Para cambiar una respuesta anterior, toque Volver. También puede cambiarla al final.
  too_late:
    en: Something changed just before you sent that, so it is not saved as an answer. Please look again.
    es: Algo cambió justo antes de su envío, así que no se guardó como respuesta. Revise otra vez, por favor.
  needed:
    en: Staff need this one. If you skip it again, they will ask you in person.
    es: El personal necesita este dato. Si lo omite otra vez, se lo preguntarán en persona.
  moving_on:
    en: I will leave that one for staff to ask you. If you would like to talk to a person, type "person".
    es: Dejo esa pregunta para el personal. Si quiere hablar con una persona, escriba "persona".
  read_back: {en: "I have {value}.", es: "Anoté {value}."}
  corrected: {en: "I changed that. {label}: {value}.", es: "Ya lo cambié. {label}: {value}."}
  staff_corrected:
    en: "{name}, from the clinic staff, changed an answer. {label}: {value}."
    es: "{name}, del personal de la clínica, cambió una respuesta. {label}: {value}."
  removed:
    en: "This no longer applies, so I took it out. {label}: {value}."
    es: "Esto ya no aplica, así que lo quité. {label}: {value}."
  add_or_replace:
    en: Should I add that to the list, or replace the whole list with it?
    es: ¿Lo agrego a la lista, o reemplazo toda la lista con eso?
  which_date: {en: "Which date do you mean: {choices}?", es: "¿Qué fecha quiere decir: {choices}?"}
  or: {en: or, es: o}
  did_you_mean: {en: 'You typed "{typed}". Do you mean {suggestion}?', es: 'Escribió "{typed}". ¿Quiere decir {suggestion}?'}
  no_way_back: {en: This is the first question., es: Esta es la primera pregunta.}
  review:
    en: Please check your answers. Are they all right?
    es: Revise sus respuestas. ¿Está todo bien?
  review_which:
    en: To change an answer, tap Change beside it.
    es: Para cambiar una respuesta, toque Cambiar junto a ella.
  passed_on:
    en: I have passed that on to staff, and have not changed any answer.
    es: Le pasé eso al personal y no cambié ninguna respuesta.
  completed:
    en: Thank you. Your check-in is done. Please take a seat. If you feel worse, tell staff right away.
    es: Gracias. Terminó su registro. Tome asiento, por favor. Si se siente peor, avise al personal de inmediato.
  declined:
    en: That is fine. Please check in at the front desk.
    es: Está bien. Por favor, regístrese en la recepción.
  too_long:
    en: This is taking too long, and I am sorry. Your answers are saved. Please finish at the front desk.
    es: Esto está tardando mucho, lo siento. Sus respuestas están guardadas. Por favor, termine en la recepción.
  already_finished:
    en: This check-in has ended. To add or change anything, please tell the front desk.
    es: Este registro ya terminó. Para agregar o cambiar algo, avise en la recepción.

  button_yes: {en: "Yes", es: Sí}
  button_no: {en: "No", es: "No"}
  button_none: {en: None, es: Ninguna}
  button_not_sure: {en: I'm not sure, es: No sé}
  button_skip: {en: Skip, es: Omitir}
  button_confirm: {en: "Yes, all correct", es: "Sí, todo está bien"}
  button_add: {en: Add it, es: Agregarlo}
  button_replace: {en: Replace the list, es: Reemplazar la lista}
  status_none: {en: None, es: Ninguna}
  status_not_sure: {en: Not sure, es: No lo sabe}
  status_skipped: {en: Skipped, es: Sin respuesta}
  status_not_understood: {en: Staff will ask, es: El personal lo preguntará}
