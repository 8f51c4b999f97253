#include "model/sql/keywords.h"

namespace rowcall {

const QStringList &sqlKeywords()
{
    static const QStringList words = QString("ADD ALL ALTER ANALYSE ANALYZE AND ANTI ANY ARRAY AS ASC ASOF "
                                             "ASYMMETRIC AT AUTHORIZATION BEGIN BETWEEN BINARY "
                                             "BOTH BY CASE CAST CATALOG CHECK COLLATE COLLATION COLUMN "
                                             "COLUMNS COMMIT CONCURRENTLY CONFLICT CONSTRAINT COPY "
                                             "CREATE CROSS DEFAULT DEFERRABLE DELETE DESC DESCRIBE DISTINCT "
                                             "DO DROP ELSE END EXCEPT EXCLUDE EXISTS EXPLAIN "
                                             "FALSE FETCH FILTER FOR FOREIGN FREEZE FROM FULL GENERATED GLOB "
                                             "GROUP HAVING IDENTIFIER IF ILIKE IN INITIALLY "
                                             "INNER INSERT INTERSECT INTERVAL INTO IS ISNULL JOIN LAMBDA "
                                             "LATERAL LEADING LEFT LIKE LIMIT MAP MATCHED MERGE "
                                             "NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER OVER "
                                             "OVERLAPS OVERWRITE PARTITION PIVOT PIVOT_LONGER "
                                             "PIVOT_WIDER PLACING POSITIONAL PRIMARY QUALIFY RECURSIVE "
                                             "REFERENCES RENAME REPLACE RETURNING RIGHT ROLLBACK "
                                             "SCHEMA SELECT SEMI SET SHOW SIMILAR SOME STRUCT SUMMARIZE "
                                             "SYMMETRIC TABLE TABLESAMPLE TEMP TEMPORARY THEN TO "
                                             "TRAILING TRUE TRUNCATE TRY_CAST UNION UNIQUE UNPACK UNPIVOT "
                                             "UPDATE USE USING VALUES VARIADIC VERBOSE VIEW WHEN "
                                             "WHERE WINDOW WITH")
                                         .split(' ');
    return words;
}

bool isSqlKeyword(const QString &word)
{
    static const QSet<QString> words(sqlKeywords().begin(), sqlKeywords().end());
    return words.contains(word.toUpper());
}

QSet<QString> wordSet(const QString &words)
{
    const QStringList list = words.split(' ');
    return {list.begin(), list.end()};
}

} // namespace rowcall
