#include "views/inspector/type_forms.h"

#include "views/inspector/copy_form.h"
#include "views/inspector/files_form.h"
#include "views/inspector/load_form.h"
#include "views/inspector/loop_form.h"
#include "views/inspector/mail_form.h"
#include "views/inspector/settings_form.h"
#include "views/inspector/write_form.h"

namespace rowcall {

namespace {

template <typename OwnForm>
Form *makeOwnForm(const InspectorContext &context)
{
    return new OwnForm(context);
}

} // namespace

Form *makeTypeForm(const InspectorContext &context, const TaskType &type)
{
    static const QHash<QString, Form *(*)(const InspectorContext &)> ownForms{
        {"files_task", makeOwnForm<FilesForm>},   {"load_task", makeOwnForm<LoadForm>},
        {"for_each_task", makeOwnForm<LoopForm>}, {"mail_task", makeOwnForm<MailForm>},
        {"write_task", makeOwnForm<WriteForm>},   {"copy_task", makeOwnForm<CopyForm>},
    };
    if (const auto make = ownForms.value(type.field))
        return make(context);
    if (type.settings.isEmpty())
        return nullptr;
    auto *form = new SettingsForm(context, type);
    for (const TaskSetting &setting : type.settings)
        form->addSetting(setting);
    return form;
}

} // namespace rowcall
