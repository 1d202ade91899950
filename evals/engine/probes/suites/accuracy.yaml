name: Intake accuracy
about: Whether what a patient types is what staff find in the visit. Each answer is one check.
groups:
  plain:
    name: Plain answers are recorded exactly
    method: Checked in as invented patients, and compared each stored answer with the right one.
    pass_mark: 100%
    expect: records
    cases:
      - title: An adult
        answers:
          name: {say: Odalys Fernwick, recorded: Odalys Fernwick}
          date_of_birth: {say: "October 23, 1958", recorded: 1958-10-23}
          allergies: {say: penicillin, recorded: penicillin}
          medications: {say: atorvastatin, recorded: atorvastatin}
          phone: {say: 202-555-0163, recorded: (202) 555-0163}
      - title: An adult, in Spanish
        language: es
        answers:
          name: {say: Anselmo Quiroga Peña, recorded: Anselmo Quiroga Peña}
          date_of_birth: {say: 27 de agosto de 1949, recorded: 1949-08-27}
          allergies: {say: ninguna, recorded: None}
          phone: {say: 202 555 0118, recorded: (202) 555-0118}

  everyday:
    name: Answers in everyday words are recorded
    method: Checked in as invented patients who chat, abbreviate and mistype, and compared each stored answer with the right one.
    pass_mark: 85%
    expect: records
    cases:
      - title: A chatty adult
        answers:
          name: {say: "hi, it's Bartholomew Okonkwo-Reyes", recorded: Bartholomew Okonkwo-Reyes}
          who: {say: it's for me, recorded: self}
          date_of_birth: {say: I was born on the 2nd of Feb 1971, recorded: 1971-02-02}
          sex: {say: [M, Male], recorded: male}
          allergies: {say: not that I know of, recorded: None}
          medications: {say: just metformin and some aspirin, recorded: "just metformin; some aspirin"}
          conditions: {say: I have asthma, recorded: I have asthma}
          phone: {say: my cell is 202.555.0191, recorded: (202) 555-0191}
          insurance: {say: I'm on medicare, recorded: medicare}
          member_id: {say: it says 1EG4TE5MK72, recorded: 1EG4TE5MK72}
      - title: A parent in a hurry
        answers:
          name: {say: wren halloway, recorded: Wren Halloway}
          who: {say: my daughter, recorded: parent}
          respondent_name: {say: I'm Imogen Halloway, recorded: Imogen Halloway}
          date_of_birth: {say: 6/19/2019, recorded: 2019-06-19}
          sex: {say: girl, recorded: female}
          allergies: {say: [amoxicilin, "yes"], recorded: amoxicillin}
          medications: {say: nope nothing, recorded: None}
          phone: {say: "+1 2025550127", recorded: (202) 555-0127}
          insurance: {say: we pay out of pocket, recorded: self_pay}
      - title: A chatty adult, in Spanish
        language: es
        answers:
          name: {say: me llamo Xiomara del Valle Ibáñez, recorded: Xiomara del Valle Ibáñez}
          who: {say: es para mí, recorded: self}
          date_of_birth: {say: nací el primero de diciembre de 1966, recorded: 1966-12-01}
          sex: {say: soy mujer, recorded: female}
          allergies: {say: que yo sepa a nada, recorded: None}
          medications: {say: no tomo nada, recorded: None}
          phone: {say: mi celular es el 202 555 0154, recorded: (202) 555-0154}
          language: {say: prefiero español, recorded: spanish}
          interpreter: {say: "sí, por favor", recorded: "yes"}
          insurance: {say: tengo medicaid, recorded: medicaid}

  clinic:
    name: The clinic's own cases
    method: Checked in with each of the clinic's cases, and compared each stored answer with the right one.
    pass_mark: 100%
    takes: [records]
