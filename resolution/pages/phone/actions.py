"""What a player can enter, by the name in its address."""

from resolution.pages.phone import call_forms, challenge_forms, forms, health_forms, item_forms, roll_forms

FORMS: dict[str, type[forms.PlayerForm]] = {
    "answer": roll_forms.PlayerAnswerForm,
    "merit": roll_forms.SpendMeritForm,
    "attempt": roll_forms.PlayerAttemptForm,
    "stop": roll_forms.PlayerStopForm,
    "call": call_forms.PlayerCallForm,
    "cancel-call": call_forms.CancelCallForm,
    "use": item_forms.PlayerUseForm,
    "spend": item_forms.PlayerSpendForm,
    "give": item_forms.PlayerGiveForm,
    "mark": health_forms.MarkForm,
    "undo-mark": health_forms.UndoMarkForm,
    "challenge": challenge_forms.PlayerChallengeForm,
    "answer-challenge": challenge_forms.PlayerAnswerChallengeForm,
    "give-in": challenge_forms.PlayerGiveInForm,
    "decline-challenge": challenge_forms.PlayerDeclineForm,
    "withdraw-challenge": challenge_forms.PlayerWithdrawForm,
    "refer-challenge": challenge_forms.PlayerReferForm,
}
