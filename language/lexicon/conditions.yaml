# Common long-term conditions, in the same form as medicines.yaml.
high blood pressure: hypertension, htn, hi blood pressure, high bp, hbp, blood pressure, presión alta, alta presión, hipertensión, presión
diabetes: diabetic, blood sugar, type 2 diabetes, type 1 diabetes, diabético, diabética, azúcar
prediabetes: prediabetic, pre-diabetes
high cholesterol: cholesterol, colesterol, colesterol alto
asthma: asma
copd: emphysema, epoc, enfisema
sleep apnea: apnea
heart disease: heart failure, chf, insuficiencia cardíaca
atrial fibrillation: afib, a-fib, arrhythmia, arritmia
hypothyroidism: low thyroid, thyroid, hipotiroidismo, tiroides
hyperthyroidism: hipertiroidismo
kidney disease: ckd, enfermedad renal
arthritis: osteoarthritis, rheumatoid arthritis, artritis, artrosis
osteoporosis: ""
gout: gota
back pain: dolor de espalda
fibromyalgia: fibromialgia
lupus: ""
migraines: migraine, migraña, migrañas
epilepsy: seizures, epilepsia
neuropathy: neuropatía
dementia: alzheimer's, alzheimers, alzheimer, demencia
parkinson's: parkinsons, parkinson
multiple sclerosis: esclerosis múltiple
depression: depresión
anxiety: ansiedad
bipolar: ""
ptsd: ""
adhd: tdah
autism: autismo
insomnia: insomnio
acid reflux: reflux, gerd, heartburn, reflujo
gastritis: ""
ibs: colon irritable
crohn's: crohns
colitis: ""
celiac: celíaca
fatty liver: hígado graso
hepatitis: ""
hiv: vih
cancer: ""
anemia: ""
seasonal allergies: hay fever
eczema: eccema
psoriasis: ""
glaucoma: ""
pcos: ""
endometriosis: ""
obesity: obesidad
low blood pressure: hypotension, presión baja
hyperlipidemia: hld, dyslipidemia, high triglycerides
diabetes mellitus: dm, dm2, t2dm, gestational diabetes
coronary artery disease: cad, angina, stents, stent, bypass surgery
heart attack: myocardial infarction, mi, infarto
heart murmur: soplo
heart valve disease: mitral valve prolapse, aortic stenosis
cardiomyopathy: ""
pacemaker: marcapasos, defibrillator
stroke: cva, tia, derrame cerebral
blood clots: dvt, pulmonary embolism, trombosis
peripheral artery disease: pad, pvd
varicose veins: várices
raynaud's: ""
pots: ""
chronic bronchitis: bronquitis crónica
pulmonary fibrosis: ""
cystic fibrosis: fibrosis quística
tuberculosis: ""
sinusitis: ""
allergies: alergias, allergic rhinitis, rinitis
hashimoto's: ""
graves' disease: ""
kidney stones: cálculos renales
kidney transplant: trasplante de riñón
dialysis: diálisis, kidney failure, esrd
enlarged prostate: bph, próstata agrandada
overactive bladder: incontinence, incontinencia
cirrhosis: cirrosis, liver disease
gallstones: cálculos biliares
pancreatitis: ""
diverticulitis: diverticulosis
ulcerative colitis: ""
stomach ulcer: úlcera
hernia: hiatal hernia
constipation: estreñimiento
breast cancer: cáncer de mama
prostate cancer: cáncer de próstata
lung cancer: cáncer de pulmón
colon cancer: cáncer de colon
skin cancer: melanoma, cáncer de piel
lymphoma: non-hodgkin lymphoma, hodgkin lymphoma, linfoma
leukemia: leucemia
sickle cell disease: anemia falciforme
hemophilia: hemofilia
vitamin deficiency: deficiency, deficiencia
osteopenia: ""
scoliosis: escoliosis
sciatica: ciática
spinal stenosis: ""
chronic pain: dolor crónico
psoriatic arthritis: ""
sjogren's: ""
headaches: dolores de cabeza
vertigo: vértigo
tremor: temblor
restless legs: ""
cerebral palsy: parálisis cerebral
down syndrome: síndrome de down
schizophrenia: esquizofrenia
ocd: ""
panic attacks: ataques de pánico
eating disorder: ""
cataracts: cataratas
macular degeneration: ""
hearing loss: deaf, sordera
tinnitus: ""
acne: acné
rosacea: rosácea
shingles: herpes
long covid: ""
menopause: menopausia
fibroids: miomas
