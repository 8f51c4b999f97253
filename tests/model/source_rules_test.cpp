#include "model/data/files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QTranslator>

namespace rowcall::test {

/// Rules about the source code that no compiler checks.
class SourceRulesTest : public QObject
{
    Q_OBJECT

    QMap<QString, QString> m_sources;

private slots:
    void initTestCase()
    {
        const QDir root(ROWCALL_FIXTURES "/../..");
        for (const QString folder : {"app/", "model/", "views/"}) {
            for (const QString &path : filesUnder(root.filePath(folder))) {
                if (path.endsWith(".cpp") || path.endsWith(".h"))
                    m_sources[folder + path] = readTextFile(root.filePath(folder + path));
            }
        }
        QVERIFY(m_sources.contains("model/data/error.h"));
    }

    void foldersHaveNoCycle()
    {
        static const QRegularExpression include("#include \"((?:model|views)/.*)/");
        QMap<QString, QSet<QString>> uses;
        for (const auto &[path, code] : m_sources.asKeyValueRange()) {
            const QString folder = QFileInfo(path).path();
            for (const QRegularExpressionMatch &match : include.globalMatch(code)) {
                if (match.captured(1) != folder)
                    uses[folder] << match.captured(1);
            }
        }
        while (!uses.isEmpty()) {
            const auto lowest = std::ranges::find_if(uses, [&uses](const QSet<QString> &used) {
                return std::ranges::none_of(used,
                                            [&uses](const QString &other) { return uses.contains(other); });
            });
            QVERIFY2(lowest != uses.end(), qPrintable("There is a cycle among " + uses.keys().join(", ")));
            uses.erase(lowest);
        }
    }

    void onlyPlatformCallsTheSystem()
    {
        static const QRegularExpression header(
            R"(#include <((unistd|poll|spawn|fcntl|termios|semaphore|windows|sys/\w+)\.h|csignal|QDBus\w+)>)");
        for (const auto &[path, code] : m_sources.asKeyValueRange())
            QVERIFY2(path.startsWith("model/platform/") || !code.contains(header), qPrintable(path));
    }

    void everyPluralHasItsForms()
    {
        static const QRegularExpression call("(Tr::)?\\btr\\(\\s*((?:\"(?:[^\"\\\\]|\\\\.)*\"\\s*)+)");
        static const QRegularExpression seam("\\A\"|(?<!\\\\)\"\\s*(\"|\\z)");
        QTranslator english;
        QVERIFY(english.load(":/i18n/rowcall_en.qm"));
        const QString code = m_sources.values().join('\n');
        int plurals = 0;
        for (const QRegularExpressionMatch &match : call.globalMatch(code)) {
            const QString text = match.captured(2).remove(seam).replace("\\\"", "\"");
            if (!text.contains("%Ln") && !text.contains("%n"))
                continue;
            ++plurals;
            QVERIFY2(match.hasCaptured(1) && text.contains("%Ln"), qPrintable("Use Tr::tr and %Ln: " + text));
            QVERIFY2(!english.translate("rowcall::Tr", qUtf8Printable(text), nullptr, 2).isEmpty(),
                     qPrintable("rowcall_en.ts lacks: " + text));
        }
        QVERIFY(plurals > 0);
    }
};

ROWCALL_SUITE(SourceRulesTest)

} // namespace rowcall::test

#include "source_rules_test.moc"
