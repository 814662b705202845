from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` look the same on every page."""

    form_template_name = "common/forms/form.html"
    field_template_name = "common/forms/field.html"
