#include "model/data/error_codes.h"
#include "model/data/error_details.h"
#include "model/sql/error_place.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class ErrorTest : public QObject
{
    Q_OBJECT

    class Busy : public ErrorOf<Busy>
    {
    public:
        using ErrorOf::ErrorOf;
    };

private slots:
    void contextKeepsClassAndDetails()
    {
        const ErrorDetails details{ErrorCode::Constraint, {"a.csv", 0, 7}, Remedy::ChooseKey};
        try {
            static_cast<const Error &>(Busy("Twice.", details)).raiseWithin("Column id");
        } catch (const Busy &error) {
            QCOMPARE(error.message(), "Column id: Twice.");
            QCOMPARE(error.what(), "Column id: Twice.");
            QVERIFY(error.details() == details);
        }
    }

    void placeIsKnownWhateverTheFileIsCalled()
    {
        const Error unplaced("No such column.", 17);
        const Error error = unplaced.at(placeInText(unplaced, "a, line 9: b.sql", "SELECT 1;\nSELECT x"));
        QCOMPARE(error.message(), "a, line 9: b.sql, line 2: No such column.");
        QVERIFY(error.place() == (ErrorPlace{"a, line 9: b.sql", 0, 2, 8, 17}));
        QCOMPARE(withoutPlace(error.message(), error.place()), unplaced.message());
    }

    void detailsAreStoredAsWords()
    {
        const ErrorDetails details{ErrorCode::Constraint, {"n.ipynb", 2, 3, 4, 0}, Remedy::ChooseKey};
        const QByteArray json = R"({"code":"constraint","file":"n.ipynb","cell":2,"line":3,"column":4,)"
                                R"("position":0,"remedy":"choose_key"})";
        QCOMPARE(errorDetailsToJson(details).replace(' ', ""), json);
        QVERIFY(errorDetailsFromJson(json) == details);
        QCOMPARE(errorDetailsToJson({}), "");
        QVERIFY(errorDetailsFromJson(R"({"code": "from_a_later_version"})") == ErrorDetails());
    }

    void format1TextGivesItsPlace()
    {
        QVERIFY(placeInFormat1Error("n.ipynb, cell 2, line 3: KeyError") == (ErrorPlace{"n.ipynb", 2, 3}));
        QVERIFY(placeInFormat1Error("Timed out.\nq.sql, line 3: x") == ErrorPlace());
    }

    void pluralsReadAsEnglish()
    {
        QCOMPARE(Tr::tr("%Ln row(s)", nullptr, 0), "0 rows");
        QCOMPARE(Tr::tr("%Ln row(s)", nullptr, 1), "1 row");
        QCOMPARE(Tr::tr("%Ln row(s)", nullptr, 4'294'967'297), "4,294,967,297 rows");
    }
};

ROWCALL_SUITE(ErrorTest)

} // namespace rowcall::test

#include "error_test.moc"
