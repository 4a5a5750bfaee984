version: 1
name: boinc
packages:
  - attribute: boinc
advice: to run it as a service that has the card, set services.boinc.enable = true
