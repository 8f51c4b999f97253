#include "app/cli/error_text.h"

#include "model/data/error_codes.h"

namespace rowcall {

namespace {

QString commandLineRemedy(Remedy remedy)
{
    const auto useOption = [](const char *option) { return Tr::tr("Use %1.").arg(option); };
    switch (remedy) {
    case Remedy::None:
        break;
    case Remedy::ChooseColumnType:
        return useOption("--type");
    case Remedy::ChooseDateOrder:
        return useOption("--dates");
    case Remedy::ChooseDecimalMark:
        return useOption("--decimal");
    case Remedy::ChooseEncoding:
        return useOption("--encoding");
    case Remedy::ChooseHeaderRow:
        return useOption("--header-row");
    case Remedy::ChooseKey:
        return useOption("--key");
    case Remedy::ChoosePython:
        return Tr::tr("The environment variable ROWCALL_PYTHON chooses another Python.");
    case Remedy::SetUpMail:
        return Tr::tr(
            "The server is \"mail\" in rowcall.json, where password_env names a variable with the password.");
    case Remedy::GiveSecret:
        return Tr::tr("Name an environment variable that holds it as password_env in rowcall.json.");
    }
    return {};
}

} // namespace

QString commandLineText(const Error &error)
{
    const QString remedy = commandLineRemedy(error.remedy());
    return remedy.isEmpty() ? error.message() : error.message() + ' ' + remedy;
}

} // namespace rowcall
