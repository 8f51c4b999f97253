SELECT invoice, day, product, quantity, amount
FROM reports.branch_sales
WHERE branch = :branch AND strftime(day, '%Y-%m') = :month
ORDER BY invoice;
