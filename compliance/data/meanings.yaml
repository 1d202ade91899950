# What each signature says. It is shown before signing, and kept word for word.
attested: >-
  I attest that {agent_version} passed the five NHID-Clinical v1.3 tests, and that I have read the evidence.
approved: >-
  I have read the launch-gate report, and approve {agent_version} for use.
rejected: >-
  I reject {agent_version}.
red_flags: >-
  As a clinician of this clinic, I have read the red flags and trigger phrases of {agent_version}, and approve them.
submitted: >-
  I have submitted the evidence package of {agent_version} for review by:
audited: >-
  I am independent of this clinic and of the agent's maker. I ran the five NHID-Clinical v1.3 tests on
  {agent_version} myself, and attest that it passed them.
