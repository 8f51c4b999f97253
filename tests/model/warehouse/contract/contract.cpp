#include "tests/model/warehouse/contract/contract.h"

#include "tests/support/foreign_locale.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rowcall::test {
namespace {

struct ContractCase
{
    QString file;
    Abilities needs;
    void (*run)(TestWarehouse &);
};

std::map<QString, ContractCase> &contractCases()
{
    static std::map<QString, ContractCase> byName;
    return byName;
}

} // namespace

TestWarehouse::TestWarehouse(const ContractTarget &target)
    : m_target(target)
{
    if (target.prepare) {
        const ServerSettings settings = target.prepare(m_box.folder());
        m_box.add(settings);
        m_id = settings.id;
    }
    setTimeZone("UTC");
}

void TestWarehouse::setTimeZone(const QString &zone)
{
    m_box.close();
    useTimeZone(m_box.folder(), zone);
    // Opening makes its folder the working folder again.
    m_box.workspace();
}

void TestWarehouse::create(const QString &table, const QString &columns)
{
    QString definitions;
    for (const Token &token : tokenize(columns))
        definitions += m_target.typeNames.value(token.text, token.text);
    sql("CREATE TABLE " + table + " (" + definitions + ") " + m_target.tableOptions);
}

QString TestWarehouse::sql(const QString &text, const Bindings &bindings)
{
    return m_box.sql(text, m_id, bindings);
}

QString TestWarehouse::withText(const QString &text, const QString &value)
{
    return sql(text, {{"m", Value::text(value)}});
}

QString TestWarehouse::truths(const QString &text, const Bindings &bindings)
{
    QString answers = sql(text, bindings);
    return has(Booleans) ? answers : answers.replace('1', "true").replace('0', "false");
}

Job TestWarehouse::loopJob(const QString &lookup, const QString &body, int concurrency)
{
    Job job = on(m_id, m_box.loopJob(lookup, body, concurrency));
    Parameters &parameters = job.task("body")->parameters;
    parameters.clear();
    for (const QString &marker : markersIn(body, warehouse().dialect()))
        parameters.append({marker, "{{input." + marker + "}}"});
    return job;
}

RunRecord TestWarehouse::runLoop(const QString &lookup, const QString &body, int concurrency)
{
    return m_box.run(loopJob(lookup, body, concurrency));
}

bool registerCase(const char *sourceFile, const char *name, Abilities needs, void (*run)(TestWarehouse &))
{
    return contractCases().emplace(name, ContractCase{QFileInfo(sourceFile).baseName(), needs, run}).second;
}

void addContractRows(Abilities lacks)
{
    const QRegularExpression chosen(qEnvironmentVariable("ROWCALL_TEST_CASES"));
    QTest::addColumn<QString>("name");
    for (const auto &[name, known] : contractCases()) {
        if (!(known.needs & lacks) && QString(known.file + '/' + name).contains(chosen))
            QTest::newRow(qPrintable(name)) << name;
    }
}

void runContractRow(const ContractTarget &target)
{
    QFETCH(QString, name);
    // QtTest would end the whole suite at an exception.
    try {
        TestWarehouse db(target);
        contractCases().at(name).run(db);
    } catch (const Error &error) {
        QFAIL(qPrintable(error.message()));
    }
}

} // namespace rowcall::test
