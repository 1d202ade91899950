# What each signature says. It is shown before signing, and kept word for word.
attested: >-
  I attest that {agent_version} passed the five NHID-Clinical v1.3 tests, and that I have read the evidence.
approved: >-
  I have read the launch-gate report, and approve {agent_version} for use.
conditions: >-
  I have read the launch-gate report, and approve {agent_version} for use on the conditions given, until the day given.
rejected: >-
  I refuse {agent_version}. It must not be used with patients.
suspended: >-
  I suspend the approval of {agent_version}. It must not be used with patients until it is approved again.
withdrawn: >-
  I withdraw the approval of {agent_version}. It must no longer be used with patients.
retired: >-
  I retire {agent_version.system}. No version of it is approved, and the clinic no longer uses it.
red_flags: >-
  As a clinician of this clinic, I have read the red flags and trigger phrases of {agent_version}, and approve them.
submitted: >-
  I have submitted the evidence package of {agent_version} for review by:
audited: >-
  I am independent of this clinic and of the agent's maker. I ran the five NHID-Clinical v1.3 tests on
  {agent_version} myself, and attest that it passed them.
