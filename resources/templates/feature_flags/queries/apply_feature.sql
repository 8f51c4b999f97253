SELECT :feature AS feature, round(avg(base_price * (1 - :discount)), 2) AS avg_price
FROM samples.wanderbricks.properties;
