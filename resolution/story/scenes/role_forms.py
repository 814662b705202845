"""Who is in a scene, as a formset."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from characters.common.forms import LineField
from characters.common.search import search_key
from characters.models import Campaign, Character
from resolution.actions import fields
from resolution.models import Role, Scene
from resolution.models.picks import Pick, PickKind
from resolution.play.cast.forms import MAX_COPIES
from resolution.story.messages.readers import faction_picks

MAX_ROLES = 40
MAX_EXTRAS = 100


class RoleChoices:
    """Everyone whom a scene can name."""

    def __init__(self, campaign: Campaign, named: list[Pick]) -> None:
        rows = sorted(
            campaign.characters.filter(retired=False).values_list("name", "pk", "kind", "faction", "dead"),
            key=lambda row: search_key(row[0]),
        )
        self.npcs = [
            Pick(PickKind.CHARACTER, name, pk)
            for name, pk, kind, *_rest in rows
            if kind == Character.Kind.NPC
        ]
        living = [row for row in rows if row[2] == Character.Kind.PC and not row[4]]
        self.pcs = [Pick(PickKind.CHARACTER, name, pk) for name, pk, *_rest in living]
        self.factions = faction_picks(campaign, {row[3] for row in living})
        known = {Pick(PickKind.EVERYONE), *self.npcs, *self.pcs, *self.factions}
        self.gone = [pick for pick in dict.fromkeys(named) if pick not in known]
        self.by_value = {pick.value: pick for pick in (*known, *self.gone)}

    def choices(self, *, fights: bool) -> list[Any]:
        def options(picks: list[Pick]) -> list[tuple[str, str]]:
            return [(pick.value, str(pick)) for pick in picks]

        groups = [(_("NPCs"), options(self.npcs))]
        if fights:
            every_pc = (Pick(PickKind.EVERYONE).value, gettext("Every PC"))
            groups.append((_("Groups of PCs"), [every_pc, *options(self.factions)]))
        # Translators: heads the characters in a list who are dead, retired or deleted.
        groups += [(_("PCs"), options(self.pcs)), (_("Gone"), options(self.gone))]
        return [("", "—"), *(group for group in groups if group[1])]


class RoleForm(forms.Form):
    who = forms.ChoiceField(
        label=_("Who"),
        required=False,
        error_messages={"invalid_choice": _("That one has just been deleted or merged. Choose again.")},
    )
    copies = forms.IntegerField(label=_("Copies"), min_value=0, max_value=MAX_COPIES, required=False)
    side = LineField(
        label=_("Side"), max_length=30, required=False, widget=forms.TextInput({"list": "sides"})
    )
    hidden = forms.BooleanField(label=_("Hidden"), required=False)
    reveals = forms.BooleanField(label=_("Revealed"), required=False)

    def __init__(self, *args: Any, cast: RoleChoices, fights: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cast = cast
        fields.set_choices(self.fields["who"], cast.choices(fights=fights))
        if not fights:
            # The stored side is kept, in case fights are switched on again.
            self.fields["side"].widget = forms.HiddenInput()

    def clean(self) -> None:
        role = self.role()
        if not role or role.pick in self.cast.npcs or (role.pick in self.cast.gone and not role.is_group):
            return
        if role.copies or role.hidden or role.reveals:
            raise forms.ValidationError(_("Only an NPC can be copied, hidden or revealed."))
        if not role.side and role.is_group:
            raise forms.ValidationError(
                _("Give these PCs a side. A scene lists a group only to put it in its fight.")
            )

    def role(self) -> Role | None:
        chosen = self.cleaned_data
        if not chosen.get("who"):
            return None
        pick = self.cast.by_value[chosen["who"]]
        return Role(
            **asdict(pick),
            copies=chosen.get("copies") or 0,
            side=chosen.get("side", ""),
            hidden=chosen["hidden"],
            reveals=chosen["reveals"],
        )


class BaseRoleFormSet(forms.BaseFormSet[RoleForm]):
    def clean(self) -> None:
        if any(self.errors):
            return
        roles = self.roles()
        if sum(role.copies for role in roles) > MAX_EXTRAS:
            raise forms.ValidationError(
                ngettext(
                    "A scene brings up to %(limit)d copy.",
                    "A scene brings up to %(limit)d copies.",
                    MAX_EXTRAS,
                ),
                params={"limit": MAX_EXTRAS},
            )
        hidden_in_person = {role.pick for role in roles if role.hidden and not role.copies}
        for role in roles:
            if role.reveals and (role.hidden or (not role.copies and role.pick in hidden_in_person)):
                raise forms.ValidationError(
                    _("A scene can’t both hide and reveal %(name)s."), params={"name": role.pick}
                )

    def roles(self) -> list[Role]:
        """Sides that differ only in capitals are one side."""
        roles = [role for form in self.forms if (role := form.role())]
        spelt: dict[str, str] = {}
        for role in roles:
            role.side = spelt.setdefault(search_key(role.side), role.side)
        return roles

    @property
    def next_form(self) -> RoleForm | None:
        """Another empty row, once the last is in use."""
        if len(self.forms) >= MAX_ROLES or not (self.forms and self.forms[-1]["who"].value()):
            return None
        return RoleForm(
            prefix=self.add_prefix(len(self.forms)), use_required_attribute=False, **self.form_kwargs
        )


RoleFormSet = forms.formset_factory(
    RoleForm, BaseRoleFormSet, extra=2, max_num=MAX_ROLES, absolute_max=MAX_ROLES + 1, validate_max=True
)


def role_forms(scene: Scene, data: Mapping[str, Any] | None, *, fights: bool) -> BaseRoleFormSet:
    roles = list(scene.roles.select_related("character")) if scene.pk else []
    roles = [role for role in roles if fights or not role.is_group]
    initial = [
        {
            "who": role.pick.value,
            "copies": role.copies or None,
            "side": role.side,
            "hidden": role.hidden,
            "reveals": role.reveals,
        }
        for role in roles
    ]
    terms = {"cast": RoleChoices(scene.campaign, [role.pick for role in roles]), "fights": fights}
    # A bound form is given no initial rows, because another GM may have changed them.
    formset = RoleFormSet(data, initial=None if data else initial, prefix="roles", form_kwargs=terms)
    assert isinstance(formset, BaseRoleFormSet)
    return formset
