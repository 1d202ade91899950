"""The tablet's buttons and notices. What the assistant itself says is in the script."""

from django.utils.translation import gettext_lazy as _

# The controls in which answers are given. Staff pages use them too.
CONTROL_WORDS = {
    "day": _("Day"),
    "month": _("Month"),
    "year": _("Year"),
    "choose": _("Choose"),
    "optional": _("optional"),
    "add_row": _("Add another"),
    "remove_row": _("Remove"),
    "suggestions": _("Suggestions"),
}
WORDS = {
    "title": _("Check in"),
    "welcome": _("Welcome. Check in here."),
    "welcome_more": _("It takes about four minutes. You can also check in at the front desk."),
    "notice": _("Automated assistant (AI), not a person"),
    "notice_staff": _("You are chatting with a staff member"),
    "assistant": _("Automated assistant"),
    "staff": _("Staff member (a person)"),
    "you": _("You"),
    "conversation": _("Conversation"),
    "emergency": _("Emergency"),
    "person": _("Talk to a person"),
    "acknowledge": _("I understand. Continue"),
    "answer": _("Your answer"),
    "send": _("Send"),
    "continue": _("Continue"),
    "type_instead": _("Type a message"),
    "use_boxes": _("Use the boxes"),
    "empty": _("Type an answer first."),
    "too_long": _("That is too long to send. Please make it shorter."),
    "sending": _("Sending…"),
    "unsent": _(
        "Not sent yet. The tablet will keep trying. If you need help, go to the front desk or call 911."
    ),
    "more": _("More below"),
    "back": _("Go back"),
    "change": _("Change"),
    "finish": _("Done. Clear the screen"),
    "leave": _("Start over"),
    "leave_check": _("Clear the screen and start over?"),
    "leave_more": _("You will have to answer every question again."),
    "leave_yes": _("Yes, start over"),
    "leave_no": _("No, keep going"),
    "new_patient": _("I am a different patient"),
    "progress": _("Progress"),
    "reference": _("Reference ID"),
    "large_text": _("Large text"),
    "contrast": _("High contrast"),
    "read_aloud": _("Read aloud"),
    "offline": _(
        "This tablet is not connected, so it cannot reach staff. "
        "Please go to the front desk. In an emergency, call 911."
    ),
    "help_now": _("Tell any staff member now, or call 911. Do not wait for this tablet."),
    "help_unsent": _("This tablet has not reached staff yet. Please go to the front desk."),
    "lost": _(
        "The connection was lost, so the last check-in ended before it was finished. "
        "Please go to the front desk, or start again."
    ),
    "idle": _("Are you still there?"),
    "idle_more": _("To protect your privacy, this screen will clear in 30 seconds."),
    "still_here": _("I am still here"),
}
