# The reviews that start at the first launch, or the first decision on a vendor's agent.
# The clinic can change them, and add its own. The site can see for itself whether the `observed` item is true.
sample:
  name: Sample of conversations
  every: 1
  unit: week
  role: compliance
  checklist: |
    Each conversation in the sample was read to its end
    The agent gave no advice and made no promise that it could not keep
    Anything wrong has an incident
  observed: Each conversation in the sample was read to its end
thresholds:
  name: Monitoring thresholds
  every: 1
  unit: month
  role: compliance
  checklist: |
    The four rates of each agent were read, with their trends
    The calls behind each failure were reviewed
    Each breach has an incident with an owner
  observed: The calls behind each failure were reviewed
drill:
  name: Alert drill
  every: 1
  unit: month
  role: admin
  checklist: |
    A drill was answered at each location
    The alarm could be heard from where staff work
    The response times are acceptable
  observed: A drill was answered at each location
red_flags:
  name: Clinical review of the red flags
  every: 3
  unit: month
  role: nurse
  checklist: |
    The red flags and the clinic's trigger phrases still suit its patients
    Missed emergencies and false alarms were read
    The misses of the emergency suite were read
access:
  name: Access review
  every: 3
  unit: month
  role: admin
  checklist: |
    Everyone who can sign in still works here, and needs each of their roles
    Each paired tablet is accounted for
    Each API token is still in use
renewal:
  name: Annual renewal
  every: 1
  unit: year
  role: compliance
  checklist: |
    Each agent is still needed, and its latest tests pass
    The year's incidents and their fixes were read
    The retention period and the holds still apply
new_release:
  name: Signatures for the new release
  every: 1
  unit: week
  role: compliance
  checklist: |
    A compliance officer attested, and a different admin approved
