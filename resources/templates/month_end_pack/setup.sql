CREATE SCHEMA IF NOT EXISTS reports;

CREATE TABLE IF NOT EXISTS reports.branch_sales AS
SELECT 1000 + n AS invoice,
       ['Harbour', 'Old Town', 'Airport', 'North/East'][1 + n % 4] AS branch,
       DATE '2027-01-01' + (n // 10)::INTEGER AS day,
       ['Espresso machine', 'Grinder', 'Coffee beans', 'Service contract', 'Spare parts'][1 + n % 5] AS product,
       (1 + n % 3)::INTEGER AS quantity,
       ((1 + n % 3) * [649.00, 189.50, 24.90, 120.00, 37.25][1 + n % 5])::DECIMAL(12, 2) AS amount
FROM range(590) AS numbers(n);
