#include "views/support/error_text.h"

#include "model/data/error_codes.h"

namespace rowcall {

namespace {

QString windowRemedy(Remedy remedy)
{
    switch (remedy) {
    case Remedy::ChoosePython:
        return Tr::tr("Another Python can be chosen under File > Settings.");
    case Remedy::SetUpMail:
        return Tr::tr("The server and its password are under File > Settings.");
    case Remedy::GiveSecret:
        return Tr::tr("Enter it under File > Warehouses.");
    default:
        // The others are fields of the form that shows the error.
        return {};
    }
}

} // namespace

QString windowText(const Error &error)
{
    const QString remedy = windowRemedy(error.remedy());
    return remedy.isEmpty() ? error.message() : error.message() + ' ' + remedy;
}

} // namespace rowcall
