#include "catalog/checker.h"

void gmbi_report_problem(checker *check, bool is_error)
{
    const definition *form = &check->entry->form;
    char message[LINE_SIZE];
    char where[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s '%s': %s", gmb_kind_name((int)form->kind),
                form->name->text, check->text);
    gmbi_format(where, sizeof where, "%s", check->declared->where);
    const gmb_problem problem = {is_error, check->declared->origin->name->text, where, message};
    *check->catalog->work += WORK_PER_STATEMENT;
    check->report_problem(check->context, &problem);
}

gmb_value gmbi_stated_value(const checker *check, const char *key)
{
    const gmb_value *value = gmbi_map_find(check->declared->fields, key);
    return value && !gmbi_is_false(*value) ? *value : gmb_nil();
}
