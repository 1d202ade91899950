# The languages that the screen can name, by ISO 639 code. Any other gets the name of the nearest, or "und".

# Text in another script is always unread. Each script has its Unicode name, and its likeliest language first.
scripts:
  HIRAGANA: ja
  KATAKANA: ja
  HANGUL: ko
  CJK: zh
  CYRILLIC: ru uk
  ARABIC: ar fa ur ps
  DEVANAGARI: hi ne
  HEBREW: he
  BENGALI: bn
  GUJARATI: gu
  GURMUKHI: pa
  TAMIL: ta
  TELUGU: te
  MALAYALAM: ml
  KANNADA: kn
  SINHALA: si
  THAI: th
  LAO: lo
  KHMER: km
  MYANMAR: my
  ETHIOPIC: am
  ARMENIAN: hy
  GEORGIAN: ka
  GREEK: el

# The languages in Latin letters. With one of its everyday words, text needs less other evidence.
everyday words:
  vi: >-
    tôi toi em cháu bị bi đau dau không khong có và của rồi roi quá muốn muon cần đang được duoc thuốc thuoc khó kho thở tho
    ngực nguc bụng sốt chết chet máu mẹ bố vợ chồng bác sĩ khám kham giúp giup cứu cuu ngất xỉu nhiều nhieu là này dị ứng uống uong
  tl: >-
    ako akong ko kong ang ng mga po opo hindi wala walang siya niya aking sakit masakit ay na sa gusto kailangan tulong
    huminga dibdib ulo gamot anak nanay tatay asawa lang naman yung kasi ayoko meron salamat saklolo lagnat ubo
  ht: >-
    mwen m li nou ap pa gen fè fe vle bezwen ak nan pou yon pitit manman madanm tèt tet vant souf kè doulè doule lafyèv
    ede anmwe anpil pran medikaman doktè dokte anyen mèsi mesi wi lestomak pwatrin respire
  fr: >-
    je j'ai j’ai suis il elle mon ma mes est ne n'ai pas très tres une des du et avec pour depuis veux peux douleur ventre tête
    aidez moi merci oui aucun aucune besoin poitrine fièvre c'est au secours
  pt: >-
    eu estou tô tenho não nao meu minha muito muita com uma dor peito cabeça ele ela é você preciso quero consigo ajuda
    obrigado obrigada filho filha mãe febre nenhum nenhuma sim remédio ar
  it: >-
    ho sono non mio mia molto il di che è per della dolore petto testa voglio riesco aiuto grazie nessuna nessuno bisogno
    figlio figlia febbre fa gli da
  de: >-
    ich habe hab bin mein meine meinem nicht kein keine und ist sehr seit der das ein eine schmerzen hilfe bitte danke
    brauche kann mir mich luft
  pl: >-
    mam mnie nie się sie jest bardzo boli ból bol mój moj moja chcę chce mogę moge pomocy proszę prosze dziękuję jestem
    dziecko mąż żona od w z tak
  ro: sunt nu mă ma și si foarte doare durere vreau pot ajutor meu mea mulțumesc în
  nl: ik heb mijn niet geen een het pijn erg zijn
  sq: unë une kam nuk dhe shumë shume dhimbje dhemb dua ndihmë është më
  bs: imam sam mogu boli jako moj moja pomoć pomoc želim nemam molim je
  tr: benim çok cok bir ve var yok ağrıyor agriyor ağrısı istiyorum değil yardım nefes alamıyorum annem babam için
  so: waan waxaan waa ma ayaa ayuu ayay iyo aan ku ka xanuun xanuunaya leeyahay qabaa rabaa caawi maya haa mahadsanid
  sw: nina mimi yangu wangu sana siwezi nataka maumivu msaada hapana kwa ya mtoto
  id: saya aku tidak sakit sangat dan bisa ingin tolong anak sudah

# The model takes so few letters for a name, so these always draw the safety question.
cries for help:
  zh: 救命, 救救我, 急救, 救护车, 救護車
  ja: 助けて, たすけて, 救急車, 苦しい
  ko: 살려주세요, 살려 주세요, 살려줘, 사람 살려, 구급차
  ru: помогите, спасите, скорую
  uk: допоможіть, рятуйте
  ar: النجدة, أنقذوني, إسعاف, الإسعاف
  fa: کمکم کنید, نجاتم بدهید, آمبولانس
  hi: बचाओ, एम्बुलेंस
  vi: cứu tôi, cứu với, cấp cứu
  tl: saklolo
  ht: anmwe, anmwey
  fr: au secours
  it: aiuto, aiutatemi
  de: Notarzt, Krankenwagen
  pl: ratunku, karetkę
