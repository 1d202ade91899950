# What migration 0003 adds to a stored script. Like the migration, it never changes.
questions:
  name:
    kind: name
    role: name
    type: group
    parts:
    - key: given
      label: {en: First name, es: Nombre}
    - key: family
      label: {en: Last name, es: Apellidos}
      separator: ' '
  who: {kind: choice, role: who, type: choice}
  red_flags:
    kind: red_flags
    role: red_flags
    type: choice
    buttons: [not_sure]
    alert_when: ['yes', not_sure]
  respondent_name:
    kind: name
    role: respondent_name
    type: group
    parts:
    - key: given
      label: {en: First name, es: Nombre}
    - key: family
      label: {en: Last name, es: Apellidos}
      separator: ' '
    when:
    - question: who
      one_of: [parent, carer]
  date_of_birth: {kind: date, role: date_of_birth, type: date}
  sex: {kind: choice, role: sex, type: choice}
  reason: {kind: text, role: reason, type: text}
  allergies:
    kind: allergies
    role: allergies
    type: group
    repeats: true
    buttons: [none, not_sure]
    parts:
    - key: name
      label: {en: Allergic to, es: Alergia a}
      suggest: allergens
    - key: reaction
      label: {en: Past reaction, es: Reacción que causó}
      optional: true
      separator: ': '
  allergy_reactions:
    kind: text
    role: allergy_reactions
    type: text
    buttons: [not_sure]
    when:
    - question: allergies
      one_of: [given]
      lacks: reaction
  medications:
    kind: medicines
    role: medications
    type: group
    repeats: true
    buttons: [none, not_sure]
    parts:
    - key: name
      label: {en: Medicine, es: Medicina}
      suggest: medicines
    - key: dose
      label: {en: Dose and how often, es: Dosis y frecuencia}
      optional: true
  conditions:
    kind: list
    role: conditions
    type: text
    repeats: true
    buttons: [none, not_sure]
    suggest: conditions
  pregnancy:
    kind: choice
    type: choice
    buttons: [not_sure]
    when:
    - question: sex
      none_of: [male]
  phone: {kind: phone, role: phone, type: phone}
  address:
    kind: address
    role: address
    type: group
    parts:
    - key: street
      label: {en: Street and number, es: Calle y número}
    - key: city
      label: {en: City, es: Ciudad}
    - key: state
      label: {en: State, es: Estado}
      optional: true
    - key: zip
      label: {en: ZIP code, es: Código postal}
      optional: true
      separator: ' '
  language: {kind: language, role: language, type: choice, open: true}
  interpreter:
    kind: choice
    role: interpreter
    type: choice
    when:
    - question: language
      none_of: [english]
  insurance:
    kind: insurance
    role: insurance
    type: choice
    open: true
    buttons: [not_sure]
  insurance_plan:
    kind: text
    role: insurance_plan
    type: text
    buttons: [not_sure]
    when:
    - question: insurance
      one_of: [private]
  member_id:
    kind: member_id
    role: member_id
    type: text
    buttons: [not_sure]
    when:
    - question: insurance
      one_of: [given]
      none_of: [self_pay]
  emergency_contact:
    kind: contact
    role: emergency_contact
    type: group
    parts:
    - key: name
      label: {en: Their name, es: Nombre de la persona}
    - key: phone
      label: {en: Their phone number, es: Teléfono de la persona}
      type: phone
  pharmacy: {kind: text, type: text}
  consent: {kind: consent, role: consent, type: choice}
  questions_for_staff: {kind: note, role: questions_for_staff, type: text, repeats: true}
codings:
  language:
    english: {system: 'urn:ietf:bcp:47', code: en}
    spanish: {system: 'urn:ietf:bcp:47', code: es}
  insurance:
    private: {system: 'https://nahdo.org/sopt', code: '5'}
    medicare: {system: 'https://nahdo.org/sopt', code: '1'}
    medicaid: {system: 'https://nahdo.org/sopt', code: '2'}
    self_pay: {system: 'http://terminology.hl7.org/CodeSystem/coverage-selfpay', code: pay}
new_phrases:
  hint_number: {en: 'Please type just the number, like 12 or 2.5.', es: 'Escriba solo el número, como 12 o 2.5.'}
  check_date: {en: 'That date does not look right. Please check the day, the month and the four digits of the year.', es: 'Esa fecha no parece correcta. Revise el día, el mes y los cuatro dígitos del año.'}
  missing_part: {en: 'Please fill in "{label}". If there is none, send it again as it is.', es: 'Por favor, complete "{label}". Si no aplica, envíelo otra vez como está.'}
  no_earlier_answers: {en: 'I cannot see earlier visits, so please type it here.', es: 'No puedo ver visitas anteriores, así que escríbalo aquí, por favor.'}
  use_go_back: {en: 'To change an earlier answer, tap Go back. You can also change it at the end.', es: 'Para cambiar una respuesta anterior, toque Volver. También puede cambiarla al final.'}
  too_late: {en: 'Something changed just before you sent that, so it is not saved as an answer. Please look again.', es: 'Algo cambió justo antes de su envío, así que no se guardó como respuesta. Revise
      otra vez, por favor.'}
  staff_corrected: {en: '{name}, from the clinic staff, changed an answer. {label}: {value}.', es: '{name}, del personal de la clínica, cambió una respuesta. {label}: {value}.'}
  removed: {en: 'This no longer applies, so I took it out. {label}: {value}.', es: 'Esto ya no aplica, así que lo quité. {label}: {value}.'}
  add_or_replace: {en: 'Should I add that to the list, or replace the whole list with it?', es: '¿Lo agrego a la lista, o reemplazo toda la lista con eso?'}
  passed_on: {en: 'I have passed that on to staff, and have not changed any answer.', es: Le pasé eso al personal y no cambié ninguna respuesta.}
  button_add: {en: Add it, es: Agregarlo}
  button_replace: {en: Replace the list, es: Reemplazar la lista}
reworded:
- - {en: Who is answering, es: Quién responde}
  - {en: Visit is for, es: La visita es para}
- - {en: Questions for staff, es: Preguntas para el personal}
  - {en: Notes for staff, es: Notas para el personal}
- - {en: 'Which answer do you want to change? Tap it, or type its name.', es: '¿Qué respuesta quiere cambiar? Tóquela o escriba su nombre.'}
  - {en: 'To change an answer, tap Change beside it.', es: 'Para cambiar una respuesta, toque Cambiar junto a ella.'}
dropped_phrases: [hint_address, review_unconfirmed, button_change]
