SELECT count(*) AS enabled
FROM workspace.config.features
WHERE enabled;
