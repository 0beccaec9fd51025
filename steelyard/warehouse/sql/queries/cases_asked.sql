select distinct dataset, dataset_digest, case_id
from trials
