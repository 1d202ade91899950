# What a schedule's columns can hold, and the headings that EHRs give them, the likeliest first.
name:
  label: Patient's full name
  headings: [patient name, patient full name, full name, pt name, patient, name, client name, client, paciente, nombre completo]
first_name:
  label: First name
  headings: [patient first name, first name, pt first name, first, given name, fname, forename, nombre]
last_name:
  label: Last name
  headings: [patient last name, last name, pt last name, last, surname, family name, lname, apellido, apellidos]
date_of_birth:
  label: Date of birth
  headings: [dob, date of birth, patient dob, birth date, birthday, patient date of birth, born, fecha de nacimiento]
day:
  label: Appointment date
  headings: [appointment date, appt date, date, visit date, date of service, dos, appointment date time, appt date time,
             date time, start date, day, fecha, pc event date, event date, service date, scheduled date, sched date,
             appointment day, fecha de la cita]
time:
  label: Appointment time
  headings: [appointment time, appt time, time, start time, appt start time, appointment start time, start, slot, hora,
             pc start time, start date time, scheduled time, begin time]
record_number:
  label: Record number
  headings: [mrn, medical record number, record number, chart number, chart, chart id, patient id, account number,
             acct, patient acct no, account, pubpid, pid]
phone:
  label: Phone
  headings: [phone, mobile phone, cell phone, phone number, patient phone, mobile, cell, home phone, telephone, telefono]
provider:
  label: Provider
  headings: [provider, provider name, rendering provider, doctor, clinician, physician, resource, seen by]
status:
  label: Status
  headings: [appointment status, appt status, status, visit status, estado, pc appt status]
key:
  label: Appointment ID
  headings: [appointment id, appt id, visit id, encounter id, csn, pc eid]
location:
  label: Location
  headings: [location, location name, site, clinic, facility, facility name, office, practice location, department, sede]
