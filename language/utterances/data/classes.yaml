# Phrases that patterns and the model see as one symbol, whichever the language. The longest phrase wins.
# A word listed here can no longer be matched as itself. A phrase under PLAIN hides a word's other sense.
AI: ai, artificial intelligence, inteligencia artificial, conversational ai, generative ai, voice ai
AUTO: >-
  automated, automatic, robotic, computerized, computerised, artificial, synthetic, computer generated, ai powered,
  ai based, ai driven, ai generated, non human, nonhuman, autonomous, prerecorded, pre recorded, machine generated,
  computer based, computer operated, automatizado, automatizada, automatico, automatica, robotico, robotica,
  computarizado, computarizada, sintetica, pregrabado, pregrabada, no humano, no humana,
  automatizados, automaticos,
  artificially intelligent, auto responder,
  robo
BOT: >-
  bot, bots, chatbot, chatbots, robot, robots, voicebot, voice bot, machine, machines, computer, computers,
  computer program, voice program, computer voice, computer system, software, software program, piece of software, language model, large language model, llm,
  algorithm, robocall, robo call, chatgpt, chat gpt, gpt, siri, android, automation, auto attendant, ivr,
  maquina, maquinas, computadora, computador, ordenador, programa de computadora, programa informatico,
  programa de computacion, modelo de lenguaje, contestadora, contestador, sistema informatico,
  chat g p t, alexa, automaton, ivr system,
  cyborg, droid, replicant, robocalls, robocaller, answering robot, ais
RECORDING: recording, grabadora, recorded message, recorded voice, grabacion, mensaje grabado, voz grabada
VIRTUAL: virtual, digital, electronic, electronico
HELPER: assistant, helper, concierge, attendant, navigator, companion, guide, asistente, ayudante, asistenta
SYSTEM: system, service, program, tool, app, sistema, servicio, programa, herramienta
HUMAN: >-
  person, human, human being, humans, human beings, people, flesh and blood, warm body, persona, personas, humano,
  humana, humanos, ser humano, carne y hueso, gente
REAL: >-
  real, live, actual, living, breathing, alive, real life, genuine, de verdad, en vivo, vivo, viva, verdadero,
  verdadera, reales
SOMEONE: someone, anyone, anybody, alguien, alguno, alguna persona
AGENT: >-
  agent, agents, representative, representatives, rep, reps, operator, operators,
  coordinator, coordinators, specialist, specialists, advisor, adviser, associate, advocate,
  agente, agentes, representante, representantes, operador, operadora, operadores,
  asesor, asesora, asesores, ejecutivo, ejecutiva, coordinador, coordinadora, especialista
RECEPTIONIST: receptionist, receptionists, recepcionista, recepcionistas
SCHEDULER: scheduler, schedulers, booker
ROLE: >-
  supervisor, supervisors, manager, managers, office manager, employee, employees, staff member, staff members,
  team member, team members, member of staff, member of the staff, member of our staff, member of your staff,
  member of our team, member of the team, member of your team, colleague, colleagues, coworker, teammate, staffer, biller,
  billers, coder, clerk, secretary, technician, tech, boss, worker, adjuster, examiner, administrator, team lead,
  supervisora, gerente, encargado, encargada, empleado, empleada, empleados, miembro del personal, miembro del equipo,
  miembro de nuestro equipo, miembro de nuestro personal, companero, companera, companeros, companeras, colega,
  secretaria, secretario, jefe, jefa, responsable, trabajador, trabajadora,
  analyst, analysts, reviewer, director, medical director, case manager, assistants, dispatcher, processor, nurse
  reviewer, staff person, owner, analista, revisor, revisora, auxiliar, gestor, gestora, administrativo,
  administrativa, dueno, licenciado, licenciada,
  technicians, techs, technologist, phlebotomist, tecnico, tecnica, quimico, quimica, quimicos
CLINICIAN: >-
  nurse, nurses, pharmacist, pharmacists, physician, clinician, clinicians, nurse practitioner, physician assistant,
  medical assistant, therapist, dentist, hygienist, midwife, rn, counselor, social worker, dietitian, surgeon,
  pediatrician, optician, paramedic, enfermera, enfermero, enfermeras, enfermeria, farmaceutico, farmaceutica,
  dentista, terapeuta,
  boticario, boticaria, matrona, partera,
  doctors, optometrist, orthodontist, psychologist, psychiatrist, specialist nurse, higienista, psicologo, psicologa,
  pathologist, radiologist, cardiologist, oncologist, genetic counselor, patologo, radiologo
DESK: >-
  front desk, desk, reception, staff, team, front office, customer service, customer support, customer care,
  help desk, nurse line, billing department, billing office, personnel, recepcion, mostrador, el personal, del personal,
  al personal, nuestro personal, equipo, servicio al cliente, atencion al cliente, ventanilla
ORG: >-
  clinic, clinics, hospital, center, centre, pharmacy, dental, dentistry, health, healthcare, health care, medical,
  medicine, pediatrics, pediatric, orthopedics, orthopedic, orthopaedics, dermatology, cardiology, oncology, imaging,
  radiology, diagnostics, laboratory, laboratories, labs, associates, partners, group, practice, urgent care, eye care,
  primary care, family care, home care, physical therapy, podiatry, neurology, urology, gastroenterology, obgyn, ob gyn,
  chiropractic, optometry, optical, ophthalmology, orthodontics, wellness, mutual, insurance, health plan, institute,
  surgery, surgical, rehab, rehabilitation, physicians, allergy, ear nose and throat, ent, endocrinology, psychiatry,
  rheumatology, nephrology, pulmonary, pulmonology, hospice, dialysis, vision, audiology, fertility, midwifery,
  sports medicine, drug, drugs, apothecary, anesthesia, counseling, obstetrics, gynecology, benefit, assurance, ortho,
  clinica, centro, farmacia, laboratorio, laboratorios, consultorio, optica, seguros, salud, grupo, instituto, policlinica,
  pediatria, ortopedia, dermatologia, cardiologia, radiologia, fisioterapia, aseguradora, sanatorio, odontologia,
  botica, consultorios, clinicas, farmacias, unidad medica, drugstore, geriatrics, medical group, family medicine,
  health system, surgeons, periodontics, endoscopy, infirmary, rx, blue cross, blue shield,
  cirugia ambulatoria, maternidad, obra social, mutua, genetics, pathology, analisis clinicos
IDENT: >-
  npi, npi number, national provider identifier, provider id, provider number, provider identifier, member id, member number,
  member id number, membership number, membership id, member identification, subscriber id, subscriber number, policy number,
  policy id, group number, group id, insurance id, insurance number, id number, identification number, plan id,
  medicare number, medicare id, medicaid number, medicaid id, mbi, claim number, claim numbers, claim id, authorization number,
  auth number, authorization id, authorization code, auth id, approval number, precert number, pa number, tax id,
  tax identification number, tax number, tin, ein, ssn, social, social security, social security number, last four, last 4,
  record number, medical record number, mrn, chart number, patient id, patient number, account number, diagnosis code,
  diagnosis codes, dx code, procedure code, procedure codes, cpt, cpt code, cpt codes, icd, icd code, hcpcs, billing code,
  service code, numero de miembro, numero de afiliado, numero de afiliacion, numero de socio, numero de asegurado,
  id de miembro, id del miembro, id de afiliado, identificacion de miembro, identificacion del miembro, numero de poliza,
  numero de grupo, numero de seguro, numero de identificacion, numero de reclamacion, numero de reclamo, numero del reclamo,
  numero de la reclamacion, numero de autorizacion, numero de la autorizacion, seguro social, numero de seguro social,
  numero de expediente, numero de historia clinica, numero de historial, numero de historia, numero de registro medico,
  numero de paciente, numero de cuenta, codigo de diagnostico, codigo de procedimiento, codigo del procedimiento,
  codigo del diagnostico, identificacion fiscal, numero fiscal, ultimos cuatro, ultimos 4, numero de su poliza,
  numero de su seguro, numero de su expediente, numero de medicare, numero de medicaid, numero de membresia
BIRTH: >-
  date of birth, dates of birth, dob, birth date, birthdate, birthday, bday, day of birth, data birth, date a birth,
  data of birth, date of berth, year of birth, birth year, fecha de nacimiento, fecha de su nacimiento, cumpleanos, fdn
DOS: date of service, dateofservice, dates of service, service date, data service, fecha de servicio, fecha del servicio
FULLNAME: >-
  full name, first and last name, first and last names, last name, surname, legal name, full legal name, complete name,
  first name and last name, last and first name, family name, whole name, patient s name, patient name, member s name,
  member name, name of the patient, name of the member, nombre completo, nombre y apellido, nombre y apellidos, apellido,
  apellidos, nombre del paciente, nombre de la paciente
ADDRESS: address, home address, mailing address, street address, direccion, domicilio
PHONE: >-
  phone number, telephone number, cell number, mobile number, cell phone number, contact number, callback number,
  call back number, numero de telefono, numero telefonico, numero de celular, telefono, celular, numero de contacto
REFERENCE: >-
  reference, reference number, reference id, reference code, ref, ref number, ref id, confirmation, confirmation number,
  confirmation code, confirmation id, ticket, ticket number, ticket id, case number, case id, case reference,
  tracking number, call id, interaction id, request number, request id, referencia, numero de referencia,
  codigo de referencia, id de referencia, confirmacion, numero de confirmacion, codigo de confirmacion, folio,
  numero de folio, numero de caso, numero de ticket, numero de tiquete, numero de seguimiento, numero de reporte,
  numero de solicitud, numero de gestion, numero de incidencia, clave de referencia
MONTH: >-
  january, february, march, april, june, july, august, september, october, november, december, jan, feb, aug, sept, oct,
  nov, dec, enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre
DAY: >-
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, tomorrow, tonight, lunes, martes, miercoles,
  jueves, viernes, sabado, domingo, hoy, manana
KIN: >-
  kids, kid, children, son, daughter, wife, husband, mom, mother, dad, father, sister, brother, grandma, grandmother,
  grandpa, grandfather, grandkids, boyfriend, girlfriend, fiance, toddler, baby, aunt, uncle, cousin, niece, nephew, twins,
  parents, spouse, hijo, hija, hijos, hijas, esposo, esposa, marido, mama, madre, papa, padre, hermana, hermano, abuela,
  abuelo, nietos, novio, novia, bebe, tia, tio, ninos
PLAIN: >-
  in person, en persona, email address, e mail address, direccion de correo, correo electronico, per person,
  for your reference, for reference, para su referencia, happy birthday, real quick, virtual visit, virtual visits,
  virtual appointment, cita virtual, consulta virtual, answering machine, fax machine, cpap machine, coffee machine,
  automatic refill, automatic refills, automatic payment, electronic payment, social media, just in case, first name only
