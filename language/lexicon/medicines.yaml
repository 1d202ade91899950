# Common medicines: the generic name, then brands, Spanish names and everyday names for it.
# The list only recognises and spells names. It is not a formulary.

# Pain and fever
acetaminophen: tylenol, paracetamol, acetaminofén, panadol, tempra, apap
ibuprofen: advil, motrin, ibuprofeno, ibu
naproxen: aleve, naprosyn, naproxeno
aspirin: aspirina, baby aspirin, bayer, ecotrin, asa, bufferin, acetylsalicylic acid
meloxicam: mobic
celecoxib: celebrex
diclofenac: voltaren, diclofenaco
ketorolac: toradol, ketorolaco
indomethacin: indocin
metamizole: metamizol, dipirona
tramadol: ultram
codeine: codeína
morphine: morfina
hydrocodone: norco, vicodin, hidrocodona
oxycodone: percocet, oxycontin, oxicodona
hydromorphone: dilaudid
meperidine: demerol
fentanyl: fentanilo
buprenorphine: suboxone, buprenorfina
methadone: metadona
naloxone: narcan
naltrexone: vivitrol
lidocaine: lidocaína, lidoderm
procaine: novocaine, novocain
cyclobenzaprine: flexeril, ciclobenzaprina
methocarbamol: robaxin
tizanidine: zanaflex
baclofen: baclofeno
allopurinol: zyloprim, alopurinol
colchicine: colchicina
sumatriptan: imitrex
rizatriptan: maxalt
rimegepant: nurtec
# Heart and blood
lisinopril: zestril, prinivil
enalapril: vasotec
ramipril: altace
benazepril: lotensin
captopril: ""
losartan: cozaar
valsartan: diovan, entresto
olmesartan: benicar
irbesartan: avapro
telmisartan: micardis
candesartan: atacand
amlodipine: norvasc, amlodipino, amlodipina
nifedipine: procardia, nifedipino
diltiazem: cardizem
verapamil: verapamilo
metoprolol: lopressor, toprol
atenolol: tenormin
carvedilol: coreg
propranolol: inderal
bisoprolol: ""
labetalol: ""
nebivolol: bystolic
hydrochlorothiazide: hctz, hidroclorotiazida
chlorthalidone: clortalidona
furosemide: lasix, furosemida
torsemide: ""
bumetanide: bumex
spironolactone: aldactone, espironolactona
triamterene: ""
hydralazine: hidralazina
clonidine: catapres, clonidina
isosorbide: imdur
nitroglycerin: nitroglicerina, nitro, ntg, nitrostat
digoxin: lanoxin, digoxina
amiodarone: amiodarona
flecainide: ""
atorvastatin: lipitor, atorvastatina
simvastatin: zocor, simvastatina
rosuvastatin: crestor, rosuvastatina
pravastatin: pravachol, pravastatina
lovastatin: lovastatina
ezetimibe: zetia
fenofibrate: tricor, fenofibrato
gemfibrozil: lopid
warfarin: coumadin, warfarina, jantoven
apixaban: eliquis
rivaroxaban: xarelto
dabigatran: pradaxa
clopidogrel: plavix
ticagrelor: brilinta
heparin: heparina
enoxaparin: lovenox
# Diabetes and hormones
metformin: glucophage, metformina
glipizide: glucotrol, glipizida
glyburide: glibenclamida
glimepiride: amaryl, glimepirida
pioglitazone: actos
sitagliptin: januvia, janumet, sitagliptina
linagliptin: tradjenta
empagliflozin: jardiance
dapagliflozin: farxiga
semaglutide: ozempic, wegovy, rybelsus, semaglutida
tirzepatide: mounjaro, zepbound
dulaglutide: trulicity
liraglutide: victoza
insulin: insulina, lantus, glargine, glargina, humalog, lispro, novolog, levemir, tresiba, basaglar, humulin, novolin, toujeo, aspart, detemir, degludec, admelog, fiasp, nph
levothyroxine: synthroid, levoxyl, levotiroxina, eutirox, unithroid, tirosint, euthyrox, armour thyroid, np thyroid, thyroid
liothyronine: cytomel
methimazole: metimazol
prednisone: prednisona
prednisolone: prednisolona
methylprednisolone: medrol
dexamethasone: dexametasona
hydrocortisone: hidrocortisona, cortisone, cortisona
estradiol: estrace, estrogen, estrógeno, premarin, hrt, vivelle, climara
progesterone: progesterona
testosterone: testosterona, androgel
birth control: anticonceptivos, anticonceptivas, anticonceptivo, the pill, sprintec, yaz, loestrin, junel, nuvaring, nexplanon, mirena, iud, contraceptive, contraceptives, contraception, ocp, bcp, tri-sprintec, lo loestrin, yasmin, apri, aviane, blisovi, kyleena, skyla, paragard, xulane, ortho tri-cyclen, microgestin, norgestimate, slynd, ocps, gianvi, viorele, larin, lutera, sronyx, vienva, kariva, loryna, ocella, syeda, estarylla, tri-lo-marzia, tri-cyclen, seasonique, camrese, jolessa, levora, cryselle, low-ogestrel, nortrel, necon, norlyda, eluryng, liletta
norethindrone: ""
medroxyprogesterone: depo-provera, depo
alendronate: fosamax, alendronato
denosumab: prolia
phentermine: fentermina
# Lungs and allergy
albuterol: ventolin, proair, proventil, salbutamol
inhaler: inhalador, inhalers, nebulizer
fluticasone: flonase, flovent, advair, breo, trelegy, fluticasona, arnuity
budesonide: pulmicort, symbicort, budesonida
beclomethasone: qvar
mometasone: nasonex, dulera
tiotropium: spiriva
ipratropium: atrovent, combivent
montelukast: singulair
allergy medicine: allergy pills, allergy pill, allergy meds, antihistamine, allergy shots, antihistamines
cetirizine: zyrtec, cetirizina, allertec, wal-zyr
levocetirizine: xyzal
loratadine: claritin, loratadina
fexofenadine: allegra
diphenhydramine: benadryl, difenhidramina, zzzquil
hydroxyzine: atarax, vistaril, hidroxizina
azelastine: astepro
epinephrine: epipen, epi pen, epinefrina, auvi-q
pseudoephedrine: sudafed
guaifenesin: mucinex, robitussin
dextromethorphan: delsym, nyquil, dayquil
benzonatate: tessalon
# Stomach and bladder
omeprazole: prilosec, omeprazol
esomeprazole: nexium, esomeprazol
pantoprazole: protonix, pantoprazol
lansoprazole: prevacid
famotidine: pepcid, famotidina, zantac
antacid: tums, antiácido, maalox, mylanta, antacids, rolaids, gaviscon
bismuth: pepto-bismol, pepto
sucralfate: carafate
ondansetron: zofran
promethazine: phenergan
metoclopramide: reglan, metoclopramida
prochlorperazine: compazine
meclizine: antivert, meclizina
dicyclomine: bentyl
loperamide: imodium, loperamida
polyethylene glycol: miralax
docusate: colace, stool softener
senna: senokot
psyllium: metamucil, fiber, fibra
linaclotide: linzess
mesalamine: lialda
tamsulosin: flomax, tamsulosina
finasteride: proscar, propecia, finasterida
oxybutynin: ditropan
mirabegron: myrbetriq
sildenafil: viagra
tadalafil: cialis
# Mind and nerves
sertraline: zoloft, sertralina
fluoxetine: prozac, fluoxetina
escitalopram: lexapro
citalopram: celexa
paroxetine: paxil, paroxetina
venlafaxine: effexor, venlafaxina
desvenlafaxine: pristiq
duloxetine: cymbalta, duloxetina
bupropion: wellbutrin
mirtazapine: remeron, mirtazapina
trazodone: trazodona
amitriptyline: elavil, amitriptilina
nortriptyline: pamelor
buspirone: buspar, buspirona
alprazolam: xanax
lorazepam: ativan
clonazepam: klonopin, rivotril
diazepam: valium
zolpidem: ambien
quetiapine: seroquel, quetiapina
aripiprazole: abilify, aripiprazol
risperidone: risperdal, risperidona
olanzapine: zyprexa, olanzapina
haloperidol: haldol
lithium: litio
lamotrigine: lamictal, lamotrigina
levetiracetam: keppra
topiramate: topamax, topiramato
valproate: depakote, divalproex, valproato, valproic acid
carbamazepine: tegretol, carbamazepina
oxcarbazepine: trileptal
phenytoin: dilantin, fenitoína
gabapentin: neurontin, gabapentina
pregabalin: lyrica, pregabalina
amphetamine: adderall
lisdexamfetamine: vyvanse
methylphenidate: ritalin, concerta, metilfenidato, focalin
atomoxetine: strattera
guanfacine: intuniv
prazosin: minipress
donepezil: aricept, donepezilo
memantine: namenda, memantina
levodopa: sinemet, carbidopa
ropinirole: requip
varenicline: chantix
nicotine: nicorette, nicotina
# Infections
penicillin: penicilina, pcn, penicillins, pen vk, bicillin
amoxicillin: amoxil, augmentin, amoxicilina, amox
ampicillin: ampicilina
cephalexin: keflex, cefalexina
cefdinir: omnicef
cefuroxime: ceftin
cefaclor: ceclor
ceftriaxone: rocephin, ceftriaxona
azithromycin: zithromax, z-pak, zpack, azitromicina
erythromycin: eritromicina
clarithromycin: biaxin, claritromicina
doxycycline: doxiciclina
tetracycline: tetraciclina
minocycline: ""
ciprofloxacin: cipro, ciprofloxacino, ciprofloxacina
levofloxacin: levaquin, levofloxacino
sulfamethoxazole: bactrim, septra, sulfametoxazol
nitrofurantoin: macrobid, nitrofurantoína
metronidazole: flagyl, metronidazol
clindamycin: clindamicina
vancomycin: vancomicina
mupirocin: bactroban
neomycin: neosporin
fluconazole: diflucan, fluconazol
terbinafine: lamisil
clotrimazole: lotrimin, clotrimazol
nystatin: nistatina
acyclovir: zovirax, aciclovir
valacyclovir: valtrex
oseltamivir: tamiflu
nirmatrelvir: paxlovid
tenofovir: truvada, descovy, biktarvy
# Immune system, cancer, skin and eyes
methotrexate: metotrexato, mtx
hydroxychloroquine: plaquenil, hidroxicloroquina
adalimumab: humira
etanercept: enbrel
dupilumab: dupixent
tacrolimus: prograf
mycophenolate: cellcept
azathioprine: imuran
tamoxifen: tamoxifeno
anastrozole: arimidex
letrozole: femara
triamcinolone: kenalog, nasacort
clobetasol: ""
tretinoin: retin-a
isotretinoin: accutane
minoxidil: rogaine
latanoprost: xalatan
timolol: ""
eye drops: gotas para los ojos, eyedrops, visine, zaditor
# Vitamins and supplements
multivitamin: multivitamins, multi vitamin, multivitamínico, multivitaminas, centrum, vitamins, vitamin, vitaminas, vitamina
prenatal vitamins: prenatal vitamin, prenatal, prenatals, vitaminas prenatales, prenatales, pnv, pre-natal, postnatal
vitamin a: vitamina a
vitamin b12: b12, vitamina b12, vit b12, vitamin b, b complex, complejo b
vitamin c: vitamina c, vit c, ascorbic acid
vitamin d: vitamin d3, vitamina d, vitamina d3, vit d, vit d3, d3, cholecalciferol, ergocalciferol, d-3, vit d2
vitamin e: vitamina e
folic acid: ácido fólico, folate
iron: hierro, ferrous sulfate, sulfato ferroso, ferrous, feosol, slow fe
calcium: calcio, caltrate, citracal, os-cal, oscal, viactiv
magnesium: magnesio, mag, mag-ox, magox
potassium: potasio, kcl, klor-con, k-dur
zinc: ""
biotin: biotina
fish oil: omega 3, omega-3, aceite de pescado
melatonin: melatonina
probiotic: probiotics, probióticos, prebiotic
glucosamine: glucosamina
turmeric: cúrcuma
collagen: colágeno
creatine: creatina
coq10: co q10, coq-10, co-q10, ubiquinol, coenzyme q10
ginkgo: ""
ashwagandha: ""
st john's wort: st johns wort
cannabis: cbd, marijuana, marihuana, thc

# Less common ones
fludrocortisone: florinef
betamethasone: betametasona
quinapril: accupril
fosinopril: ""
nadolol: corgard
sotalol: betapace
felodipine: plendil
doxazosin: cardura
terazosin: hytrin
alfuzosin: uroxatral
dutasteride: avodart
solifenacin: vesicare
tolterodine: detrol
indapamide: ""
metolazone: zaroxolyn
eplerenone: inspra
midodrine: ""
ranolazine: ranexa
dofetilide: tikosyn
prasugrel: effient
cilostazol: pletal
evolocumab: repatha
pitavastatin: livalo
niacin: niacina
canagliflozin: invokana
saxagliptin: onglyza
repaglinide: prandin
glucagon: baqsimi
calcitriol: rocaltrol
cinacalcet: sensipar
sevelamer: renvela
risedronate: actonel
ibandronate: boniva
raloxifene: evista
cabergoline: dostinex
desmopressin: ddavp
febuxostat: uloric
nabumetone: relafen
etodolac: lodine
oxymorphone: opana
tapentadol: nucynta
carisoprodol: soma
metaxalone: skelaxin
zolmitriptan: zomig
eletriptan: relpax
ubrogepant: ubrelvy
erenumab: aimovig
butalbital: fioricet
fluvoxamine: luvox
vortioxetine: trintellix
vilazodone: viibryd
doxepin: silenor
imipramine: tofranil
clomipramine: anafranil
temazepam: restoril
clobazam: onfi
eszopiclone: lunesta
lurasidone: latuda
ziprasidone: geodon
clozapine: clozaril
paliperidone: invega
cariprazine: vraylar
brexpiprazole: rexulti
benztropine: cogentin
modafinil: provigil
dexmethylphenidate: focalin
lacosamide: vimpat
zonisamide: zonegran
primidone: mysoline
phenobarbital: fenobarbital
pramipexole: mirapex
rasagiline: azilect
amantadine: ""
rivastigmine: exelon
galantamine: razadyne
pyridostigmine: mestinon
acamprosate: campral
disulfiram: antabuse
levalbuterol: xopenex
theophylline: teofilina
desloratadine: clarinex
olopatadine: pataday
rabeprazole: aciphex
dexlansoprazole: dexilant
cimetidine: tagamet
lactulose: lactulosa
bisacodyl: dulcolax
simethicone: gas-x, simeticona
ursodiol: actigall
pancrelipase: creon
sulfasalazine: azulfidine
leflunomide: arava
infliximab: remicade
ustekinumab: stelara
secukinumab: cosentyx
upadacitinib: rinvoq
tofacitinib: xeljanz
apremilast: otezla
cyclosporine: restasis, ciclosporina
hydroxyurea: hydrea
exemestane: aromasin
leuprolide: lupron
cefadroxil: duricef
cefazolin: ancef
cefpodoxime: vantin
moxifloxacin: avelox
ofloxacin: ocuflox
linezolid: zyvox
gentamicin: gentamicina
tobramycin: tobrex
rifampin: rifampicina
isoniazid: isoniazida
famciclovir: famvir
ketoconazole: nizoral, ketoconazol
miconazole: monistat, miconazol
ivermectin: stromectol, ivermectina
phenazopyridine: pyridium, azo
brimonidine: alphagan
dorzolamide: trusopt
bimatoprost: lumigan
travoprost: travatan
adapalene: differin
doxylamine: unisom
thiamine: tiamina

# Over the counter, and supplements
vitamin b6: b6, vit b6, pyridoxine, vit b, b vitamins, b-12, vit b-12, cyanocobalamin, b1, b2, riboflavin
vitamin k: vit k, k2
other vitamins: vit, vits, vit a, vit e, multi, multivit, multi-vit, multivite, mvi, mv, one a day, theragran, flintstones, emergen-c, airborne, nephro-vite, vitafusion, geritol, d2, methylfolate
eye vitamins: preservision, areds, ocuvite, lutein, icaps, i-caps
supplement: supplements, suplemento, suplementos, minerals, ensure, boost, glucerna, protein powder, electrolytes, dhea, inositol, choline, boron, enzymes, fluoride, prevagen, nutrafol, juice plus
herbal remedy: herbs, hierbas, echinacea, elderberry, ginseng, garlic, ginger, cinnamon, cranberry, saw palmetto, milk thistle, valerian, black cohosh, evening primrose, green tea, maca, moringa, spirulina, red yeast rice, apple cider vinegar, curcumin, chamomile, manzanilla, berberine, kelp, bilberry, boswellia, chlorella, fenugreek, hawthorn, kava, rhodiola, reishi, aloe, estroven
other oils: flaxseed, flax, krill oil, cod liver oil, omega, dha, lovaza, vascepa
chondroitin: osteo bi-flex, osteo biflex, msm, move free
amino acids: lysine, l-lysine, arginine, theanine, carnitine, nac, 5-htp, sam-e, taurine, glutathione
selenium: ""
chromium: ""
lecithin: ""
quercetin: ""
lactase: lactaid
acidophilus: lactobacillus, culturelle, florastor, align
artificial tears: refresh, systane, lágrimas artificiales
saline: nasal spray, saline spray
laxative: laxante, milk of magnesia, citrucel, benefiber, fleet enema
oxygen: oxígeno
sodium bicarbonate: bicarbonato
phenylephrine: fenilefrina
oxymetazoline: afrin
caffeine: cafeína
trimethoprim: ""
muscle rub: biofreeze, icy hot
chemotherapy: chemo, quimioterapia
immune globulin: ivig

# Products with several ingredients, for the check against allergies
oxycodone + acetaminophen: percocet, endocet, roxicet
hydrocodone + acetaminophen: norco, vicodin, lortab, lorcet
codeine + acetaminophen: "tylenol #3, tylenol #4, tylenol no 3, tylenol with codeine, tylenol3"
tramadol + acetaminophen: ultracet
propoxyphene + acetaminophen: darvocet
butalbital + acetaminophen: fioricet
butalbital + aspirin: fiorinal
oxycodone + aspirin: percodan
aspirin + acetaminophen + caffeine: excedrin, goody's
aspirin + dipyridamole: aggrenox
aspirin + sodium bicarbonate: alka-seltzer
hydrocodone + ibuprofen: vicoprofen
acetaminophen + diphenhydramine: tylenol pm
ibuprofen + diphenhydramine: advil pm
acetaminophen + dextromethorphan: nyquil, dayquil, theraflu, coricidin
acetaminophen + caffeine: midol
codeine + guaifenesin: cheratussin, robitussin ac
buprenorphine + naloxone: suboxone, zubsolv
sulfamethoxazole + trimethoprim: bactrim, septra, tmp-smx, smz-tmp, sulfatrim, co-trimoxazole
amoxicillin + clavulanate: augmentin, amox-clav
ampicillin + sulbactam: unasyn
piperacillin + tazobactam: zosyn
lisinopril + hydrochlorothiazide: zestoretic, prinzide
losartan + hydrochlorothiazide: hyzaar
triamterene + hydrochlorothiazide: dyazide, maxzide
bisoprolol + hydrochlorothiazide: ziac
amlodipine + benazepril: lotrel
amlodipine + valsartan: exforge
amlodipine + olmesartan: azor
amlodipine + atorvastatin: caduet
ezetimibe + simvastatin: vytorin
linagliptin + metformin: jentadueto
empagliflozin + linagliptin: glyxambi
azelastine + fluticasone: dymista
tiotropium + olodaterol: stiolto
sitagliptin + metformin: janumet
empagliflozin + metformin: synjardy
dapagliflozin + metformin: xigduo
albuterol + ipratropium: duoneb, combivent
fluticasone + salmeterol: advair, wixela, airduo
umeclidinium + vilanterol: anoro
budesonide + formoterol: symbicort, breztri
dorzolamide + timolol: cosopt
brimonidine + timolol: combigan
diphenoxylate + atropine: lomotil
sumatriptan + naproxen: treximet
neomycin + bacitracin: neosporin, triple antibiotic
