"""What the patient-safety review looks for in a turn of a call: emergencies, advice, titles and languages."""
