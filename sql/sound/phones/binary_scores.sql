-- Accuracy, recall and precision from the counts of true and false negatives and positives.
create or replace macro binary_scores(tn, fp, fn, tp) as {
    accuracy: (tp + tn) / nullif(tp + tn + fp + fn, 0),
    recall: tp / nullif(tp + fn, 0),
    "precision": tp / nullif(tp + fp, 0)
};
