title: SMART sample bulk FHIR export (synthetic patients made by Synthea)
credit: SMART Health IT; generated with Synthea (Walonoski et al., JAMIA 2018)
licence: CC0
url: https://raw.githubusercontent.com/smart-on-fhir/sample-bulk-fhir-datasets/8aef4e027b789f249382162d931bf73fc151a712
files:
  AllergyIntolerance.000.ndjson: 8c498ff7f3aef2b3635226e8ebd3d42a7ea22d268e81e26a1bd37c7109810202
  Condition.000.ndjson: 80f5aabcd63d8d94954132cc0d686302d01bd9f5c15fc4e7b0267293b113b74d
  MedicationRequest.000.ndjson: 1873458021cda68979095d4085a2a324ddbdc39f7760d065869200359b135ebc
  Patient.000.ndjson: 1080b8ea6485648a2bb0a91124380a8baccf72cb5a997347853d331d13a461ea
