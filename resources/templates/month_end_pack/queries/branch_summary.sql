SELECT product, sum(quantity) AS quantity, sum(amount) AS amount
FROM reports.branch_sales
WHERE branch = :branch AND strftime(day, '%Y-%m') = :month
GROUP BY product
ORDER BY amount DESC;
