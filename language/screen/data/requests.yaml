# Requests for a person, and questions about what the assistant is. red-flags.yaml explains the notation.
# None of these acts alone: a match lowers the score that the model must reach, and "sure" lowers it most.

human:
  sure:
    - (want | need | like | let me | can i | could i | may i | rather | prefer | have) [to] [just | please] (talk | speak | chat) (to | with) [a | an | the | some] [real | live | actual] <person>
    - (transfer | connect | put) me [through] (to | with) [a | an | the] [real | live | actual] <person>
    - (get | give | find | bring | send) me [a | an | the] [real | live | actual] <person>
    - ^ [a] [real | live | actual] (human | person | agent | operator | representative | receptionist | staff) (please | now)
    - ^ (human | agent | live agent | operator | representative | humano | agente | operador | operadora | representante) [por favor] $
    - (quiero | necesito | quisiera | puedo | prefiero | gustaria | dejame | dejeme) hablar con [un | una | el | la | algun | alguna] [ser] <person>
    - (pasame | paseme | comunicame | comuniqueme | conectame | ponme | pongame) (con | a) [un | una | el | la] <person>
  unsure:
    - <person> | people | worker | clerk | secretary | desk | lady | team | gente | secretaria | recepcion | mostrador | senorita

identity:
  sure:
    - ^ [so | wait | hey | hi | ok | and | but] (are you | is this) [really | actually | just | even] [a | an | some kind of] (<machine> | <human being> | real) ($ | or)
    - ^ [so | wait | hey | hi | ok | and | but] am i [really | actually] (talking | speaking | chatting | texting | typing | writing) (to | with) [a | an] (<machine> | <human being>) ($ | or)
    - (eres | es usted | usted es | sos | esto es | es esto) [un | una] (<machine> | <human being> | real | de verdad | de carne y hueso) ($ | o)
    - (estoy (hablando | chateando) | hablo) con [un | una] (<machine> | <human being>) ($ | o)
  unsure:
    - <machine> | <human being> | real | alive | living | live | people | humans | nonhuman | robot* | bots | flesh
    - automat* | artificial | virtual | digital | mechanical | electronic | android | cyborg | npc | script | app | siri | alexa
    - carne y hueso | de verdad | vivo | sistema | what are you $ | que eres
