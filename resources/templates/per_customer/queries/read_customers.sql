SELECT customer, destination_id
FROM workspace.config.customers;
