# The demo's clinic. Everyone in it is invented.
clinic:
  clinic_name: Juniper Family Clinic
  time_zone: America/Chicago
  location_name: Main office
# Its check digit is right, and it is the usual example of one.
npi: "1234567893"
password: waitroom-demo
people:
  admin: Avery Admin
  desk: Dana Desk
  nurse: Noor Nurse
  compliance: Casey Compliance
  auditor: Alex Auditor
vendor: Sample phone agent
vendor_record:
  company: Sample Voice Co.
  purpose: Answers the clinic's phone, and books or moves appointments.
  contact_name: Customer success
  contact_email: support@sample-voice.example
  agreement: signed
# It has only the sample files' calls, and waits for a visitor's decision.
second_vendor: Sample night line

first_approved_because: Every suite passed, the nurse has signed for the red flags, and the desk answered its drill.
second_version:
  note: A friendlier question about the reason for the visit
  reason:
    en: What brings you in today? A few words are enough.
    es: ¿Qué le trae hoy por aquí? Bastan unas palabras.

# Answers by question key. A list holds one answer for each time of asking. Other questions get their first button.
patients:
  - language: en
    answers:
      name: Harold Pemberton
      red_flags: "no"
      date_of_birth: 2 Feb 1948
      sex: male
      reason: blood pressure check and a refill
      allergies: penicillin
      allergy_reactions: a rash, years ago
      medications: lisinopril 10mg, atorvastatin and a baby aspirin
      conditions: high blood pressure
      phone: 202 555 0113
      address: 48 Alder Court, Springfield IL 62704
      insurance: Medicare
      member_id: 1EG4-TE5-MK7
      emergency_contact: June Pemberton 202 555 0114
      pharmacy: Corner Drug
  - language: es
    answers:
      name: Mateo Ruiz Ortega
      who: mi hijo
      red_flags: "no"
      respondent_name: Lucía Ortega
      date_of_birth: 19 de junio de 2019
      sex: masculino
      reason: le duele el oído desde ayer
      allergies: ninguna
      medications: ninguna
      conditions: asma
      phone: 202 555 0168
      address: 7 Birch Lane, Springfield IL 62702
      language: español
      insurance: Medicaid
      member_id: "902114873"
      emergency_contact: Pablo Ruiz 202 555 0169
      pharmacy: Farmacia Central
  - language: en
    answers:
      name: Tess Okonkwo
      red_flags: "no"
      date_of_birth: [the ninth, same as on my card]
      reason: yearly physical
      allergies: none
      medications: none
      conditions: none
      pregnancy: "no"
      phone: 202 555 0190
      address: 310 Mill Road, Springfield IL 62703
      insurance: no insurance
      emergency_contact: Ada Okonkwo 202 555 0191
      pharmacy: Corner Drug
  - language: en
    leaves_at: allergies
    answers:
      name: Walter Brandt
      red_flags: "no"
      date_of_birth: 11/23/1957
      sex: male
      reason: my chest feels tight and I am sweating a lot
