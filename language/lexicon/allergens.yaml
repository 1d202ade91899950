# Allergens other than the single medicines in medicines.yaml, in the same form.
names:
  sulfa: sulfa drugs, sulfas, sulpha, sulfonamides, sulfamidas
  nsaids: nsaid, anti-inflammatories, antiinflamatorios
  opioids: opiates, opioides
  statins: statin, estatinas
  ace inhibitors: ace inhibitor
  cephalosporins: cefalosporinas
  antibiotics: antibióticos
  anesthesia: anestesia
  contrast dye: contrast, iv contrast, contraste
  iodine: yodo, betadine
  chlorhexidine: clorhexidina
  latex: ""
  adhesive: adhesives, tape, band-aids, adhesivo
  nickel: níquel
  peanuts: peanut, peanut butter, cacahuate, cacahuates, cacahuetes, maní
  tree nuts: tree nut, nuts, nut, nueces, nuez, frutos secos
  walnuts: walnut
  almonds: almond, almendras
  cashews: cashew
  pecans: pecan
  pistachios: pistachos
  hazelnuts: avellanas
  shellfish: shell fish, seafood, mariscos, marisco
  shrimp: camarón, camarones
  crab: cangrejo
  lobster: langosta
  fish: pescado
  eggs: egg, huevo, huevos
  milk: dairy, lactose, leche, lácteos, lactosa
  soy: soya, soja
  wheat: trigo
  gluten: ""
  sesame: ajonjolí, sésamo
  corn: maíz
  strawberries: strawberry, fresa, fresas
  kiwi: kiwis
  bananas: banana, plátano, plátanos
  avocado: avocados, aguacate
  mango: mangoes, mangos
  pineapple: piña
  peaches: peach, durazno, duraznos
  apples: apple, manzana
  citrus: oranges, cítricos
  tomatoes: tomato, tomate
  coconut: coco
  chocolate: ""
  mushrooms: champiñones
  pork: cerdo, puerco
  red dye: colorante
  sulfites: sulfitos
  bee stings: bee sting, bees, bee, abeja, abejas
  wasps: wasp, avispas
  ants: fire ants, hormigas
  mosquitoes: mosquitos
  pollen: polen, seasonal, hay fever
  ragweed: ambrosía
  grass: pasto, césped
  dust: dust mites, polvo, ácaros
  mold: moho
  cats: cat, cat dander, gato, gatos
  dogs: dog, dog dander, perro, perros
  pet dander: dander, animals, animales
  horses: caballos
  poison ivy: ""
  perfume: fragrance, perfumes
  wool: lana
  macrolides: mycins
  quinolones: fluoroquinolones
  tetracyclines: ""
  beta blockers: beta blocker
  steroids: corticosteroids, esteroides
  vaccines: vaccine, flu shot, tetanus, vacunas
  cough syrup: jarabe para la tos
  environmental: environment, outdoor, trees, tree, weeds, grasses, molds, smoke, feathers, cedar, oak
  insect stings: insects, insect, stings, hornets, yellow jackets, venom, spiders, picaduras
  other fruit: fruit, melon, watermelon, cantaloupe, cherries, grapes, berries, blueberries, raspberries, pears, plums, grapefruit, lemon
  other vegetables: onion, onions, peppers, celery, carrots, peas, beans, eggplant, potatoes, spinach, legumes, lentils
  other foods: beef, chicken, red meat, alpha-gal, oats, rice, barley, yeast, honey, mustard, cheese, coffee, msg, aspartame, gelatin, sunflower, scallops, clams, oysters, salmon, tuna, alcohol
  dyes: dye, hair dye, food coloring
  metals: metal, gold, cobalt, mercury, thimerosal
  soaps: soap, detergent, bleach, lanolin, formaldehyde, silicone

# An allergy to a family, or to any of its members, is worth a flag when the patient takes one of them.
families:
  penicillins: [penicillin, amoxicillin, ampicillin, dicloxacillin, nafcillin, oxacillin, piperacillin]
  cephalosporins: [cephalexin, cefdinir, cefuroxime, cefaclor, ceftriaxone, cefadroxil, cefazolin, cefpodoxime, cefprozil, cefixime]
  sulfa: [sulfamethoxazole, sulfasalazine, sulfadiazine, sulfacetamide]
  macrolides: [azithromycin, erythromycin, clarithromycin]
  quinolones: [ciprofloxacin, levofloxacin, moxifloxacin, ofloxacin]
  tetracyclines: [tetracycline, doxycycline, minocycline]
  nsaids: [ibuprofen, naproxen, aspirin, meloxicam, celecoxib, diclofenac, ketorolac, indomethacin, nabumetone, etodolac]
  opioids: [codeine, morphine, hydrocodone, oxycodone, hydromorphone, oxymorphone, meperidine, fentanyl, tramadol, methadone, buprenorphine]
  statins: [atorvastatin, simvastatin, rosuvastatin, pravastatin, lovastatin, pitavastatin]
  ace inhibitors: [lisinopril, enalapril, ramipril, benazepril, captopril, quinapril, fosinopril]
  beta blockers: [metoprolol, atenolol, carvedilol, propranolol, bisoprolol, labetalol, nebivolol, nadolol, sotalol, timolol]
