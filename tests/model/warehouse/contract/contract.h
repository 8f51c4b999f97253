#pragma once

// The contract that every warehouse keeps. A case is written once, in one of the *_cases.cpp files, and runs
// on each warehouse that has the abilities it needs:
//
//     model_tests contract_test postgres             one warehouse
//     model_tests contract_test postgres:caseName    one case there
//     model_tests mariadb_test contract              on MariaDB
//     model_tests spark_test contract                on Spark
//
// ROWCALL_TEST_CASES, a regular expression, chooses cases by "file/name".

#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

/// What some warehouses have and others lack.
enum Ability {
    Transactions = 1 << 0,
    RowChanges = 1 << 1, ///< UPDATE, DELETE and primary keys.
    Booleans = 1 << 2,
    Decimals = 1 << 3,
    /// Dates and timestamps are types of their own, and a column refuses what is not of its type.
    StrictTypes = 1 << 4,
    Instants = 1 << 5, ///< A timestamp with zone, and a zone for each session.
    TimesOfDay = 1 << 6,
    Lists = 1 << 7,
    Savepoints = 1 << 8,
};
Q_DECLARE_FLAGS(Abilities, Ability)
Q_DECLARE_OPERATORS_FOR_FLAGS(Abilities)

/// A warehouse on which the contract runs. All is as on the local one unless it is given.
struct ContractTarget
{
    Abilities lacks;
    /// Empties the server, and gives its settings for a workspace in that folder.
    std::function<ServerSettings(const QString &folder)> prepare;
    /// Its own words for the types that cases use.
    QMap<QString, QString> typeNames;
    QString tableOptions;
    /// A query that only ends when it is stopped, unless :n is 0.
    QString endlessQuery = endlessIf(":n > 0");
    /// How many of those the server is running, where it can be asked.
    std::function<int()> endlessQueriesRunning;
    /// Makes the temporary table or view "mine" from the query %1.
    QString temporaryTable = "CREATE TEMPORARY TABLE mine AS %1";
};

/// An empty warehouse in a new workspace, for one case.
class TestWarehouse
{
public:
    explicit TestWarehouse(const ContractTarget &target);

    const ContractTarget &target() const { return m_target; }
    bool has(Ability ability) const { return !m_target.lacks.testFlag(ability); }
    const QString &id() const { return m_id; }
    Sandbox &box() { return m_box; }
    Warehouse &warehouse() { return m_box.workspace().warehouse(m_id); }
    /// Opens the workspace again, with that "time_zone".
    void setTimeZone(const QString &zone);

    /// `columns` may use INTEGER, BIGINT, DECIMAL(p,s), DOUBLE, BOOLEAN, TEXT, BLOB, DATE, TIME, TIMESTAMP
    /// and TIMESTAMPTZ, in capitals.
    void create(const QString &table, const QString &columns);
    /// The rows of the last result, as by rowsText(), in a session of its own.
    QString sql(const QString &text, const Bindings &bindings = {});
    /// With `value` as the text of the marker :m.
    QString withText(const QString &text, const QString &value);
    /// Like sql(), for a query of conditions: "true,false", also where the warehouse answers 1 and 0.
    QString truths(const QString &text, const Bindings &bindings = {});

    /// As Sandbox::loopJob(), with the lookup on the local warehouse and the body on this one.
    Job loopJob(const QString &lookup, const QString &body, int concurrency = 1);
    RunRecord runLoop(const QString &lookup, const QString &body, int concurrency = 1);

private:
    const ContractTarget &m_target;
    Sandbox m_box;
    QString m_id = localWarehouseId;
};

bool registerCase(const char *sourceFile, const char *name, Abilities needs, void (*run)(TestWarehouse &));

/// For a test's data function: a row for each case that needs nothing of `lacks`.
void addContractRows(Abilities lacks);
/// For that test function.
void runContractRow(const ContractTarget &target);

} // namespace rowcall::test

/// Starts a case, whose body has the TestWarehouse `db`. `needs` is {} or abilities joined by |.
#define CONTRACT_CASE(name, needs)                                                                           \
    void name(TestWarehouse &db);                                                                            \
    const bool registered##name = registerCase(__FILE__, #name, needs, name);                                \
    void name(TestWarehouse &db)
