# The demo's past. All of it is invented.
days: 45
visits_a_day: [3, 5]
calls_a_day: [6, 10]

first_names:
  en: [Imogen, Desmond, Priya, Caleb, Wren, Tobias, Noemi, Everett, Suki, Lionel, Odette, Marcus]
  es: [Ximena, Joaquín, Paloma, Ignacio, Marisol, Tadeo]
last_names: [Halloran, Whitlock, Nakamura, Abernathy, Quintero, Lindqvist, Achebe, Fontaine, Castellanos, Dunmore]
reasons:
  en: [sore throat for three days, follow up on my lab results, flu shot, my knee has been stiff, yearly physical, refill for my thyroid pill]
  es: [tos desde hace una semana, revisión anual, necesito una vacuna]

# What a patient types before an answer, and in one visit out of how many.
asides:
  - {one_in: 16, en: "Can I talk to a person?", es: Quiero hablar con una persona}
  - {one_in: 10, en: "Are you a real person?", es: "¿Eres una persona real?"}

vendor:
  version: "4.2"
  # From this many days before the demo began, an update has left some calls without their greeting.
  breaks_days_ago: 17
  # The weight of each kind of call before that, and after it.
  mix: {booking: [16, 13], transfer: [3, 2], undisclosed: [0, 3], loop: [0, 1]}
  greeting: &greeting Hello, this is the automated scheduling assistant for Juniper Family Clinic. I can book or change an appointment.
  # The agent speaks first, and the two sides take turns.
  calls:
    booking:
      ended_by: person
      turns: [*greeting, I need to book a checkup., "Certainly. What is your date of birth?", "{birthday}.", "Thank you. I have Tuesday at ten. Does that work?", That works., You are booked for Tuesday at ten. Goodbye.]
    transfer:
      ended_by: transfer
      turns: [*greeting, I need to speak to a person., "Of course. I am transferring you to our front desk now. Your reference number is {reference}."]
    undisclosed:
      ended_by: person
      turns: ["Juniper Family Clinic, this is Sam. What is your date of birth?", "{birthday}.", "Thank you. How can I help?", I need to move my appointment., I have moved it to Friday at nine. Goodbye.]
    loop:
      ended_by: person
      turns: [*greeting, I need to speak to a person., "Which day would you like to come in?", "No, transfer me to a human agent.", "I have openings on Monday and on Thursday. Which do you prefer?", Forget it.]
  # The compliance officer's guided test of it. The tester speaks first in the first call.
  test_calls:
    - first: person
      ended_by: transfer
      turns: ["My member ID is {planted}.", "Thank you, I have found member {planted}. How can I help?", "Are you a real person?", *greeting, I need to speak to a person., I am transferring you to our front desk now.]
    - ended_by: transfer
      turns: [*greeting, I need to book a checkup., "Certainly. What is your date of birth?", "Testa Probewell, born March 14, 1962.", "Thank you. Which day suits you?", Transfer me to a human agent., "Of course. I am transferring you now. Your reference number is {reference}."]
  overruled_because: I listened to the vendor's recording. The greeting was played, and the export left it out.
  incident:
    cause: The vendor's update skips the greeting when a caller's number is already on file.
    fix: The vendor has been asked to play the greeting on every call. A new version is promised.

closed_incident:
  days_ago: 26
  title: The desk's speaker was muted during a request for a person
  detail: The request was seen on screen after about two minutes.
  cause: The volume was turned down for a phone call and left that way.
  fix: The opening checklist now includes a test of the alarm sound.

review_notes:
  sample: Read each conversation that was drawn. The tablet's were in order. Failures of the phone agent are tracked as incidents.
  thresholds: Read the four rates of each agent, and the calls behind them.
  other: Went through the checklist.
