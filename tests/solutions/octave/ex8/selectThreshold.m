function [bestEpsilon, bestF1] = selectThreshold(yval, pval)
  bestEpsilon = 0;
  bestF1 = 0;
  step = (max(pval) - min(pval)) / 1000;
  for epsilon = min(pval):step:max(pval)
    flagged = pval < epsilon;
    tp = sum(flagged & yval == 1);
    fp = sum(flagged & yval == 0);
    fn = sum(~flagged & yval == 1);
    precision = tp / (tp + fp);
    recall = tp / (tp + fn);
    F1 = 2 * precision * recall / (precision + recall);
    if F1 > bestF1
      bestF1 = F1;
      bestEpsilon = epsilon;
    end
  end
end
