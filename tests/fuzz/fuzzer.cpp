#include "tests/support/parser_laws.h"

#include <cstdint>

/// libFuzzer's entry point. ROWCALL_FUZZ names the parser.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    static const rowcall::test::ParserLaw law =
        rowcall::test::parserLaws().value(qEnvironmentVariable("ROWCALL_FUZZ"));
    if (!law)
        qFatal("ROWCALL_FUZZ names no parser.");
    const QString broken = law(QString::fromUtf8(reinterpret_cast<const char *>(data), qsizetype(size)));
    if (!broken.isEmpty())
        qFatal("%s", qUtf8Printable(broken));
    return 0;
}
