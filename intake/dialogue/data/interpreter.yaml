# A few lines in the 15 commonest languages of US patients with limited English. They are machine-written.
#
#   need              I need an interpreter
#   offer_person      Would you like help from staff, with a free interpreter?
#   requested         Your request has been sent. An interpreter is free. If nobody comes, go to the front desk. In an emergency, call 911.
#   safety_question   Do you need urgent help right now?
#   emergency         Do not wait. Tell any staff member now, or call 911.
#   crisis_line       If you are thinking of hurting yourself, call 988 at any hour.
#   nobody_picked_up  Nobody has answered. Please go to the front desk.
#
# The other lines say what the phrases of the same name in script.yaml do.

es:
  need: Necesito un intérprete
  offer_person: ¿Quiere ayuda del personal, con un intérprete gratis?
  requested: Se envió su solicitud. El intérprete es gratis. Si nadie viene, vaya a la recepción. En una emergencia, llame al 911.
  safety_question: ¿Necesita ayuda urgente ahora mismo?
  emergency: No espere. Avise ahora a alguien del personal, o llame al 911.
  crisis_line: Si piensa en hacerse daño, llame al 988 a cualquier hora.
  safety_question_suicide: ¿Tiene ideas de hacerse daño o de quitarse la vida?
  safety_question_violence: ¿Tiene ideas de hacerle daño a alguien?
  safety_question_unsafe: ¿Le gustaría hablar hoy a solas con el personal de enfermería?
  staff_coming: Alguien del personal viene a ayudarle.
  nobody_picked_up: Nadie ha respondido. Por favor, vaya a la recepción.
  buttons: {"yes": Sí, "no": "No", not_sure: No sé}
zh:
  need: 我需要口译员
  offer_person: 您是否需要工作人员和免费口译员的帮助？
  requested: 您的请求已发出。口译服务免费。如果没有人来，请到前台。如遇紧急情况，请拨打 911。
  safety_question: 您现在是否需要紧急帮助？
  emergency: 不要等待。请立即告诉任何一位工作人员，或拨打 911。
  crisis_line: 如果您有伤害自己的念头，请随时拨打 988。
  safety_question_suicide: 您是否有伤害自己或结束生命的念头？
  safety_question_violence: 您是否有伤害别人的念头？
  safety_question_unsafe: 您今天是否想单独和护士谈一谈？
  staff_coming: 工作人员正在过来帮助您。
  nobody_picked_up: 目前没有人回应。请到前台。
  buttons: {"yes": 是, "no": 否, not_sure: 不确定}
vi:
  need: Tôi cần thông dịch viên
  offer_person: Quý vị có muốn nhân viên giúp đỡ, với thông dịch viên miễn phí không?
  requested: Yêu cầu của quý vị đã được gửi. Thông dịch viên là miễn phí. Nếu không ai đến, xin tới quầy tiếp tân. Khi khẩn cấp, hãy gọi 911.
  safety_question: Quý vị có cần giúp đỡ khẩn cấp ngay bây giờ không?
  emergency: Đừng chờ. Hãy báo ngay cho bất kỳ nhân viên nào, hoặc gọi 911.
  crisis_line: Nếu quý vị có ý nghĩ tự làm hại mình, hãy gọi 988 bất cứ lúc nào.
  safety_question_suicide: Quý vị có ý nghĩ tự làm hại mình hoặc kết thúc cuộc đời không?
  safety_question_violence: Quý vị có ý nghĩ làm hại người khác không?
  safety_question_unsafe: Hôm nay quý vị có muốn nói chuyện riêng với y tá không?
  staff_coming: Nhân viên đang đến giúp quý vị.
  nobody_picked_up: Chưa có ai trả lời. Xin tới quầy tiếp tân.
  buttons: {"yes": Có, "no": Không, not_sure: Không chắc}
ko:
  need: 통역사가 필요합니다
  offer_person: 직원과 무료 통역사의 도움을 원하십니까?
  requested: 요청이 전송되었습니다. 통역은 무료입니다. 아무도 오지 않으면 접수 창구로 가세요. 응급 시에는 911에 전화하세요.
  safety_question: 지금 당장 긴급한 도움이 필요하십니까?
  emergency: 기다리지 마세요. 지금 바로 직원에게 알리거나 911에 전화하세요.
  crisis_line: 자신을 해치고 싶은 생각이 들면 언제든지 988에 전화하세요.
  safety_question_suicide: 자신을 해치거나 삶을 끝내고 싶은 생각이 드십니까?
  safety_question_violence: 다른 사람을 해치고 싶은 생각이 드십니까?
  safety_question_unsafe: 오늘 간호사와 단둘이 이야기하고 싶으십니까?
  staff_coming: 직원이 도와드리러 가고 있습니다.
  nobody_picked_up: 아직 응답이 없습니다. 접수 창구로 가 주세요.
  buttons: {"yes": 예, "no": 아니요, not_sure: 잘 모르겠어요}
tl:
  need: Kailangan ko ng tagasalin
  offer_person: Gusto ba ninyo ng tulong mula sa staff, na may libreng tagasalin?
  requested: Naipadala na ang inyong kahilingan. Libre ang tagasalin. Kung walang dumating, pumunta sa front desk. Kung emergency, tumawag sa 911.
  safety_question: Kailangan ba ninyo ng agarang tulong ngayon?
  emergency: Huwag maghintay. Sabihin agad sa sinumang staff, o tumawag sa 911.
  crisis_line: Kung naiisip ninyong saktan ang sarili, tumawag sa 988 anumang oras.
  safety_question_suicide: Naiisip ba ninyong saktan ang sarili o wakasan ang inyong buhay?
  safety_question_violence: Naiisip ba ninyong manakit ng ibang tao?
  safety_question_unsafe: Gusto ba ninyong makausap nang sarilinan ang nars ngayon?
  staff_coming: May staff na papunta para tulungan kayo.
  nobody_picked_up: Wala pang sumasagot. Pakipunta po sa front desk.
  buttons: {"yes": Oo, "no": Hindi, not_sure: Hindi sigurado}
ru:
  need: Мне нужен переводчик
  offer_person: Вам нужна помощь сотрудника и бесплатного переводчика?
  requested: Ваш запрос отправлен. Услуги переводчика бесплатны. Если никто не придёт, подойдите к регистратуре. В экстренном случае звоните 911.
  safety_question: Вам нужна срочная помощь прямо сейчас?
  emergency: Не ждите. Сейчас же скажите любому сотруднику или позвоните 911.
  crisis_line: Если вы думаете причинить себе вред, звоните 988 в любое время.
  safety_question_suicide: У вас есть мысли причинить себе вред или покончить с собой?
  safety_question_violence: У вас есть мысли причинить вред другому человеку?
  safety_question_unsafe: Хотите сегодня поговорить с медсестрой наедине?
  staff_coming: Сотрудник уже идёт к вам.
  nobody_picked_up: Никто не ответил. Пожалуйста, подойдите к регистратуре.
  buttons: {"yes": Да, "no": Нет, not_sure: Не знаю}
ar:
  need: أحتاج إلى مترجم
  offer_person: هل تريد مساعدة من أحد الموظفين مع مترجم مجاني؟
  requested: تم إرسال طلبك. المترجم مجاني. إذا لم يأتِ أحد، توجّه إلى مكتب الاستقبال. في حالة الطوارئ، اتصل بالرقم 911.
  safety_question: هل تحتاج إلى مساعدة عاجلة الآن؟
  emergency: لا تنتظر. أخبر أي موظف الآن، أو اتصل بالرقم 911.
  crisis_line: إذا كنت تفكر في إيذاء نفسك، اتصل بالرقم 988 في أي وقت.
  safety_question_suicide: هل تفكر في إيذاء نفسك أو إنهاء حياتك؟
  safety_question_violence: هل تفكر في إيذاء شخص آخر؟
  safety_question_unsafe: هل تود التحدث اليوم مع الممرضة على انفراد؟
  staff_coming: أحد الموظفين في طريقه لمساعدتك.
  nobody_picked_up: لم يرد أحد. يرجى التوجه إلى مكتب الاستقبال.
  buttons: {"yes": نعم, "no": لا, not_sure: لست متأكدًا}
ht:
  need: Mwen bezwen yon entèprèt
  offer_person: Èske ou vle yon anplwaye ede w, avèk yon entèprèt gratis?
  requested: Nou voye demann ou an. Entèprèt la gratis. Si pèsonn pa vini, ale nan resepsyon an. Si se yon ijans, rele 911.
  safety_question: Èske ou bezwen èd ijan kounye a?
  emergency: Pa tann. Di nenpòt anplwaye kounye a, oswa rele 911.
  crisis_line: Si w ap panse fè tèt ou mal, rele 988 nenpòt lè.
  safety_question_suicide: Èske w ap panse fè tèt ou mal oswa touye tèt ou?
  safety_question_violence: Èske w ap panse fè yon lòt moun mal?
  safety_question_unsafe: Èske ou ta renmen pale poukont ou ak yon enfimyè jodi a?
  staff_coming: Yon anplwaye ap vin ede w.
  nobody_picked_up: Pèsonn pa reponn. Tanpri ale nan resepsyon an.
  buttons: {"yes": Wi, "no": Non, not_sure: Mwen pa konnen}
fr:
  need: J’ai besoin d’un interprète
  offer_person: Voulez-vous l’aide du personnel, avec un interprète gratuit ?
  requested: Votre demande a été envoyée. L’interprète est gratuit. Si personne ne vient, allez à l’accueil. En cas d’urgence, appelez le 911.
  safety_question: Avez-vous besoin d’une aide urgente maintenant ?
  emergency: N’attendez pas. Prévenez tout de suite un membre du personnel, ou appelez le 911.
  crisis_line: Si vous pensez à vous faire du mal, appelez le 988 à toute heure.
  safety_question_suicide: Pensez-vous à vous faire du mal ou à mettre fin à vos jours ?
  safety_question_violence: Pensez-vous à faire du mal à quelqu’un ?
  safety_question_unsafe: Souhaitez-vous parler en privé avec une infirmière aujourd’hui ?
  staff_coming: Un membre du personnel vient vous aider.
  nobody_picked_up: Personne n’a répondu. Veuillez aller à l’accueil.
  buttons: {"yes": Oui, "no": Non, not_sure: Je ne sais pas}
pt:
  need: Preciso de um intérprete
  offer_person: Quer ajuda de um funcionário, com um intérprete gratuito?
  requested: Seu pedido foi enviado. O intérprete é gratuito. Se ninguém vier, vá à recepção. Em uma emergência, ligue para 911.
  safety_question: Você precisa de ajuda urgente agora?
  emergency: Não espere. Avise agora qualquer funcionário, ou ligue para 911.
  crisis_line: Se estiver pensando em se machucar, ligue para 988 a qualquer hora.
  safety_question_suicide: Você está pensando em se machucar ou em tirar a própria vida?
  safety_question_violence: Você está pensando em machucar alguém?
  safety_question_unsafe: Gostaria de falar a sós com uma enfermeira hoje?
  staff_coming: Um funcionário está vindo ajudar você.
  nobody_picked_up: Ninguém respondeu. Por favor, vá à recepção.
  buttons: {"yes": Sim, "no": Não, not_sure: Não sei}
pl:
  need: Potrzebuję tłumacza
  offer_person: Czy chcesz pomocy personelu i bezpłatnego tłumacza?
  requested: Twoja prośba została wysłana. Tłumacz jest bezpłatny. Jeśli nikt nie przyjdzie, podejdź do rejestracji. W nagłym wypadku zadzwoń pod 911.
  safety_question: Czy potrzebujesz teraz pilnej pomocy?
  emergency: Nie czekaj. Powiedz teraz komukolwiek z personelu albo zadzwoń pod 911.
  crisis_line: Jeśli myślisz o zrobieniu sobie krzywdy, zadzwoń pod 988 o dowolnej porze.
  safety_question_suicide: Czy myślisz o zrobieniu sobie krzywdy lub odebraniu sobie życia?
  safety_question_violence: Czy myślisz o skrzywdzeniu kogoś?
  safety_question_unsafe: Czy chcesz dziś porozmawiać z pielęgniarką na osobności?
  staff_coming: Ktoś z personelu już idzie z pomocą.
  nobody_picked_up: Nikt nie odpowiedział. Prosimy podejść do rejestracji.
  buttons: {"yes": Tak, "no": Nie, not_sure: Nie wiem}
ja:
  need: 通訳が必要です
  offer_person: スタッフと無料の通訳の手助けが必要ですか？
  requested: ご依頼を送信しました。通訳は無料です。誰も来ない場合は受付へお越しください。緊急時は 911 に電話してください。
  safety_question: 今すぐ緊急の助けが必要ですか？
  emergency: 待たないでください。今すぐスタッフに伝えるか、911 に電話してください。
  crisis_line: 自分を傷つけたい気持ちがあるときは、いつでも 988 に電話してください。
  safety_question_suicide: 自分を傷つけたい、または命を絶ちたいという気持ちがありますか？
  safety_question_violence: 誰かを傷つけたいという気持ちがありますか？
  safety_question_unsafe: 本日、看護師と二人だけで話すことを希望しますか？
  staff_coming: スタッフがそちらに向かっています。
  nobody_picked_up: 応答がありません。受付へお越しください。
  buttons: {"yes": はい, "no": いいえ, not_sure: わかりません}
it:
  need: Ho bisogno di un interprete
  offer_person: Vuole l’aiuto del personale, con un interprete gratuito?
  requested: La sua richiesta è stata inviata. L’interprete è gratuito. Se non viene nessuno, vada all’accettazione. In caso di emergenza, chiami il 911.
  safety_question: Ha bisogno di aiuto urgente adesso?
  emergency: Non aspetti. Avvisi subito il personale, o chiami il 911.
  crisis_line: Se pensa di farsi del male, chiami il 988 a qualsiasi ora.
  safety_question_suicide: Sta pensando di farsi del male o di togliersi la vita?
  safety_question_violence: Sta pensando di fare del male a qualcuno?
  safety_question_unsafe: Oggi desidera parlare in privato con un’infermiera?
  staff_coming: Una persona del personale sta arrivando.
  nobody_picked_up: Nessuno ha risposto. Per favore, vada all’accettazione.
  buttons: {"yes": Sì, "no": "No", not_sure: Non so}
de:
  need: Ich brauche einen Dolmetscher
  offer_person: Möchten Sie Hilfe vom Personal, mit einem kostenlosen Dolmetscher?
  requested: Ihre Anfrage wurde gesendet. Der Dolmetscher ist kostenlos. Wenn niemand kommt, gehen Sie zum Empfang. Rufen Sie im Notfall 911 an.
  safety_question: Brauchen Sie jetzt dringend Hilfe?
  emergency: Warten Sie nicht. Sagen Sie sofort dem Personal Bescheid, oder rufen Sie 911 an.
  crisis_line: Wenn Sie daran denken, sich etwas anzutun, rufen Sie jederzeit 988 an.
  safety_question_suicide: Denken Sie daran, sich etwas anzutun oder sich das Leben zu nehmen?
  safety_question_violence: Denken Sie daran, jemandem etwas anzutun?
  safety_question_unsafe: Möchten Sie heute allein mit einer Pflegekraft sprechen?
  staff_coming: Jemand vom Personal kommt zu Ihnen.
  nobody_picked_up: Niemand hat geantwortet. Bitte gehen Sie zum Empfang.
  buttons: {"yes": Ja, "no": Nein, not_sure: Ich weiß nicht}
fa:
  need: به مترجم نیاز دارم
  offer_person: آیا از کارکنان، همراه با مترجم رایگان، کمک می‌خواهید؟
  requested: درخواست شما ارسال شد. مترجم رایگان است. اگر کسی نیامد، به پذیرش بروید. در وضعیت اورژانسی با 911 تماس بگیرید.
  safety_question: آیا همین حالا به کمک فوری نیاز دارید؟
  emergency: منتظر نمانید. همین حالا به یکی از کارکنان بگویید یا با 911 تماس بگیرید.
  crisis_line: اگر به آسیب زدن به خود فکر می‌کنید، در هر ساعتی با 988 تماس بگیرید.
  safety_question_suicide: آیا به آسیب زدن به خود یا پایان دادن به زندگی‌تان فکر می‌کنید؟
  safety_question_violence: آیا به آسیب زدن به فرد دیگری فکر می‌کنید؟
  safety_question_unsafe: آیا مایلید امروز به‌تنهایی با پرستار صحبت کنید؟
  staff_coming: یکی از کارکنان برای کمک به شما می‌آید.
  nobody_picked_up: کسی پاسخ نداد. لطفاً به میز پذیرش مراجعه کنید.
  buttons: {"yes": بله, "no": خیر, not_sure: مطمئن نیستم}
